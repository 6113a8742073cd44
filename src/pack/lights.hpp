#pragma once

#include <vector>

#include "interop/lights.h"
#include "pack/geometry.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

// The arrays of interop::Lights.
struct Lights {
    std::vector<interop::LightNode> nodes;
    uint32_t leafCount = 0;
    std::vector<uint32_t> sources;
    std::vector<interop::EmitterPatch> patches;  // these two are empty unless an emitter has a map
    std::vector<uint32_t> quadtrees;
    std::vector<interop::PunctualLight> punctual;
    std::vector<interop::PunctualLight> suns;
};

// The sources that are emitters give places in placed.top. It may run beside buildBvh.
Lights packLights(const scene::World& world, const PlacedGeometry& placed);

// Writes each emitter's place among the sources into its triangle's flags.
void markEmitters(const Lights& lights, Soup& top);

// Points the sources at where a tree has put the marked triangles.
void followEmitters(const scene::World& world, const Geometry& geometry, Lights& lights);

}  // namespace raypool::pack
