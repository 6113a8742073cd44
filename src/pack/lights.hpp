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

// The leaves that are emitters give places in placed.top. It may run beside buildTree.
Lights packLights(const scene::World& world, const PlacedGeometry& placed);

// Writes each emitter's leaf into its triangle's flags.
void markEmitters(const Lights& lights, Soup& top);

// Points the leaves at where a tree has put the marked triangles.
void followEmitters(const scene::World& world, const Geometry& geometry, Lights& lights);

}  // namespace raypool::pack
