#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interop/geometry.h"
#include "scene/world.hpp"

namespace raypool::pack {

// The places of the emitters that only repeat another. A ray meets one of two such faces, but light
// sampling would count both.
std::vector<uint32_t> findDoubledEmitters(const scene::World& world,
                                          std::span<const interop::Triangle> triangles);

}  // namespace raypool::pack
