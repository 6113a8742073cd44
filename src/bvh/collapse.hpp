#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bvh/binary_bvh.hpp"
#include "interop/wide_node.h"

namespace raypool::bvh {

constexpr uint32_t kSlots = 8;

// A wide node can always span three binary levels, so this height fits in kMaxBvhDepth.
constexpr uint32_t kLevelsPerBranch = 3;
constexpr uint32_t kMaxBinaryHeight = kLevelsPerBranch * interop::kMaxBvhDepth;

// The root is nobody's child, so 0 is free to mean "none".
struct Child {
    const BinaryNode* node = nullptr;
    uint32_t branch = 0;

    bool empty() const { return node == nullptr; }
    bool inner() const { return branch != 0; }
};

// A wide node before compression.
using Branch = std::array<Child, kSlots>;

// Chooses the binary nodes that stay, so that the wide BVH has the least surface area cost
// (Ylitie, Karras and Laine 2017, section 3.1). The first branch is the root, and all point into
// `tree`.
std::vector<Branch> collapse(const BinaryBvh& tree, float triangleCost);

}  // namespace raypool::bvh
