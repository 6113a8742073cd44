#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "bvh/effort.hpp"
#include "interop/wide_node.h"

namespace raypool::bvh {

using Corners = std::array<glm::vec3, 3>;

struct WideBvh {
    std::vector<interop::WideNode> nodes;  // never empty; the root is the first
    std::vector<uint32_t> triangles;       // indices of the input, in the order that leaves use
    uint32_t depth = 1;                    // nodes on the longest way down; at most kMaxBvhDepth
};

struct BuildOptions {
    float triangleCost = 0.5f;  // of one triangle test, where one wide node costs 1
    Effort effort = Effort::Thorough;
};

// A thorough build may cut a triangle into pieces, and names it once for each. It never cuts an
// input whose last two corners are equal: {lo, hi, hi} stands for a box.
// The corners must be finite. The BVH is the same whatever the number of threads.
WideBvh buildWideBvh(std::span<const Corners> triangles, const BuildOptions& options = {});

}  // namespace raypool::bvh
