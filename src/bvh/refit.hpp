#pragma once

#include <span>
#include <vector>

#include "core/bounds.hpp"
#include "interop/wide_node.h"

namespace raypool::bvh {

// Fits the nodes above those leaves that have `moved` to the leaves' `boxes`, and keeps the BVH's
// shape. Both lists are in the order of the leaves. Returns the sum of all nodes' areas, which
// grows as the shape comes to suit the boxes less.
double refit(std::span<interop::WideNode> nodes, std::span<const Bounds> boxes,
             const std::vector<bool>& moved);

}  // namespace raypool::bvh
