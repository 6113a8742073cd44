#pragma once

#include <span>
#include <vector>

#include "bvh/linked_tree.hpp"
#include "bvh/wide_tree.hpp"

namespace raypool::bvh {

// Like buildBinaryTree, but cuts triangles where their boxes would make two children overlap.
// `items` are the triangles' boxes. The tree has at most half as many leaves again, and the
// search for cuts takes about a hundred steps a triangle at most.
LinkedTree buildSpatialTree(std::span<const Corners> triangles, std::vector<Item> items,
                            uint32_t maxHeight);

}  // namespace raypool::bvh
