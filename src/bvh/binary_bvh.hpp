#pragma once

#include <cstdint>
#include <vector>

#include "core/bounds.hpp"

namespace raypool::bvh {

// In double, so that neither specks nor huge boxes leave the range.
inline double halfArea(const Bounds& box) {
    const glm::dvec3 side = glm::dvec3(box.hi) - glm::dvec3(box.lo);
    return side.x * side.y + side.y * side.z + side.z * side.x;
}

// Unlike Bounds::centre, this is finite for every finite box.
inline glm::vec3 midpoint(const Bounds& box) {
    return 0.5f * box.lo + 0.5f * box.hi;
}

inline Bounds unite(Bounds a, const Bounds& b) {
    a.grow(b);
    return a;
}

// Empty unless the boxes meet.
inline Bounds intersect(const Bounds& a, const Bounds& b) {
    const Bounds common{glm::max(a.lo, b.lo), glm::min(a.hi, b.hi)};
    const bool meet =
        common.lo.x <= common.hi.x && common.lo.y <= common.hi.y && common.lo.z <= common.hi.z;
    return meet ? common : Bounds{};
}

struct Item {
    Bounds bounds;
    uint32_t index = 0;  // the caller's name for it
};

struct BinaryNode {
    Bounds bounds;
    uint32_t first = 0;  // the node holds these items of its BVH
    uint32_t count = 0;
};

// Each leaf holds one item, so a subtree of n items has 2n - 1 nodes. In preorder, that fixes the
// place of every node before it is built: threads share no allocator and nodes need no links.
struct BinaryBvh {
    std::vector<BinaryNode> nodes;
    std::vector<Item> items;

    static uint32_t left(uint32_t node) { return node + 1; }
    uint32_t right(uint32_t node) const { return node + 2 * nodes[left(node)].count; }
};

// Subtrees with fewer items are not worth a task of their own.
constexpr uint32_t kItemsPerTask = 2048;

// Builds from the top down by the surface area heuristic. No leaf lies more than `maxHeight` edges
// below the root, which needs between 1 and 2^maxHeight items.
BinaryBvh buildBinaryBvh(std::vector<Item> items, uint32_t maxHeight);

}  // namespace raypool::bvh
