#pragma once

#include <span>
#include <vector>

#include "pack/light_tree.hpp"

namespace raypool::pack {

// A BVH of spheres about the lights that a ray can meet. It reorders `lights`, and reads only their
// boxes and leaves.
std::vector<interop::ShapeNode> buildShapeTree(std::span<LightBounds> lights);

}  // namespace raypool::pack
