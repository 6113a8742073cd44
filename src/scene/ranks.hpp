#pragma once

#include <cstdint>
#include <vector>

#include "scene/world.hpp"

namespace raypool::scene {

// Each instance's place among all of them, from the smallest box to the largest; equal ones keep
// their order. Of two faces in one place the lower rank is seen, so a decal lies on its wall.
// A mesh that has a deformation counts with its undeformed box.
std::vector<uint32_t> ranksBySize(const World& world);

}  // namespace raypool::scene
