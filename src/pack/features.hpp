#pragma once

#include "interop/features.h"
#include "scene/world.hpp"

namespace raypool::pack {

// The features that the world's placed meshes call for.
interop::Features featuresOf(const scene::World& world);

}  // namespace raypool::pack
