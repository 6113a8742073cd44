#pragma once

#include <cstdint>
#include <vector>

#include "scene/world.hpp"

namespace raypool::pack {

// Going into a mesh's own BVH slows every ray, so meshes are copied until that would take more
// triangles than this.
constexpr uint64_t kMostCopiedTriangles = uint64_t{1} << 21;

// For each instance, whether it refers to one shared copy of its mesh.
std::vector<bool> chooseRepeats(const scene::World& world, uint64_t mostCopiedTriangles);

}  // namespace raypool::pack
