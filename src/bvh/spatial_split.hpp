#pragma once

#include <optional>
#include <span>

#include "bvh/split.hpp"
#include "bvh/wide_bvh.hpp"

namespace raypool::bvh {

// A plane that cuts the triangles which cross it (Stich, Friedrich and Dietrich 2009, "Spatial
// splits in bounding volume hierarchies").
struct SpatialPlane {
    int axis = 0;
    float position = 0;
    Bin below;
    Bin above;

    double cost() const { return below.cost() + above.cost(); }
};

struct PlaneSearch {
    std::optional<SpatialPlane> best;
    uint64_t steps = 0;  // pieces put into slabs
};

// The cheapest of a few planes through `bounds` that cut at most `spare` items, if there is any.
PlaneSearch findSpatialPlane(std::span<const Corners> triangles, std::span<const Item> items,
                             const Bounds& bounds, uint32_t spare);

// Takes the first `count` items of `room`, and leaves there those below the plane followed by those
// above it. Returns the two sides, of which one may be empty.
std::array<Bin, 2> splitAtPlane(std::span<const Corners> triangles, std::span<Item> room,
                                uint32_t count, SpatialPlane plane);

}  // namespace raypool::bvh
