#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interop/geometry.h"
#include "scene/world.hpp"

namespace raypool::pack {

// For each of interop::Lights::emitters, the first that it only repeats, or else itself. A ray
// meets one of two such faces, but light sampling would count both.
std::vector<uint32_t> findOriginalEmitters(const scene::World& world,
                                           std::span<const interop::Triangle> triangles);

}  // namespace raypool::pack
