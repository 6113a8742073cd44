#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bvh/binary_bvh.hpp"

namespace raypool::bvh {

constexpr uint32_t kNoNode = ~0u;

struct LinkedNode {
    Bounds bounds;
    uint32_t parent = kNoNode;
    std::array<uint32_t, 2> children{};  // a leaf keeps its item's index in the first
    uint32_t height = 0;

    bool leaf() const { return height == 0; }
};

// A binary BVH whose subtrees can be moved about.
struct LinkedBvh {
    std::vector<LinkedNode> nodes;
    uint32_t root = 0;
    uint64_t searchSteps = 0;  // spent on it so far, looking for cuts and moves

    uint32_t sibling(uint32_t node) const {
        const auto& [left, right] = nodes[nodes[node].parent].children;
        return left ^ right ^ node;
    }

    // Makes `node` the parent of two others, and fits it to them.
    void join(uint32_t node, uint32_t left, uint32_t right);
};

BinaryBvh flatten(const LinkedBvh& tree);

}  // namespace raypool::bvh
