#pragma once

#include <cstdint>
#include <span>

#include "bvh/binary_bvh.hpp"

namespace raypool::bvh {

struct Bin {
    Bounds bounds;
    uint32_t count = 0;

    void add(const Bin& other) {
        bounds.grow(other.bounds);
        count += other.count;
    }
    double cost() const { return halfArea(bounds) * count; }
};

// Neither side is empty.
struct Split {
    Bounds left;
    Bounds right;
    uint32_t leftCount = 0;
};

Bounds boundsOf(std::span<const Item> items);

// Each split takes two or more items and moves those of the left side to the front, in linear time.

// At the cheapest of a few planes on each axis (Wald 2007, "On fast construction of SAH-based
// bounding volume hierarchies"), or in half where no plane parts the items.
Split splitByArea(std::span<Item> items);

// At the median along the longest axis.
Split splitInHalf(std::span<Item> items);

}  // namespace raypool::bvh
