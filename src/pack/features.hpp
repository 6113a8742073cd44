#pragma once

#include <cstdint>

#include "scene/world.hpp"

namespace raypool::pack {

// The bits of interop/features.h that the world's placed meshes call for.
uint32_t featuresOf(const scene::World& world);

}  // namespace raypool::pack
