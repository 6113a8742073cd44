#pragma once

#include <span>
#include <vector>

#include "bvh/linked_bvh.hpp"
#include "bvh/wide_bvh.hpp"

namespace raypool::bvh {

// Like buildBinaryBvh, but cuts triangles where their boxes would make two children overlap.
// `items` are the triangles' boxes. The BVH has at most half as many leaves again, and the
// search for cuts takes about a hundred steps a triangle at most.
LinkedBvh buildSpatialBvh(std::span<const Corners> triangles, std::vector<Item> items,
                          uint32_t maxHeight);

}  // namespace raypool::bvh
