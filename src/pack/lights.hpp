#pragma once

#include <vector>

#include "interop/lights.h"
#include "pack/geometry.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

// The arrays of interop::Lights.
struct Lights {
    std::vector<interop::LightNode> nodes;
    std::vector<uint32_t> leaves;
    std::vector<interop::Lamp> lamps;
    std::vector<interop::Lamp> suns;
};

// Also writes each emitter's leaf into its triangle's flags.
Lights packLights(const scene::World& world, Geometry& geometry);

}  // namespace raypool::pack
