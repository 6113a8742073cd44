#pragma once

#include "interop/features.h"
#include "scene/world.hpp"

namespace raypool::pack {

// The features that the world's placed meshes call for. They name no vertex attribute that none
// has, but for the second UVs.
interop::Features featuresOf(const scene::World& world);

}  // namespace raypool::pack
