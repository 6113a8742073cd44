#pragma once

#include <span>
#include <vector>

#include "interop/lights.h"
#include "pack/instances.hpp"

namespace raypool::pack {

struct Emitter {
    Piece piece;  // a whole mesh, in the packed scene's space
    uint32_t material = 0;
    float slack = 0;  // as in interop::Lights::emitters

    bool operator==(const Emitter&) const = default;
};

// What the light tree is built from, besides the emitters' materials. It is quick to list.
struct LightList {
    std::vector<Emitter> emitters;
    std::vector<interop::PunctualLight> punctual;
    std::vector<interop::PunctualLight> suns;  // these are not in the tree
};

LightList listLights(const scene::World& world, const Layout& layout, const Instances& placed,
                     std::span<const uint32_t> emitters);

// Whether the two would give the same Lights.
bool shineAlike(const scene::World& a, const LightList& ofA, const scene::World& b,
                const LightList& ofB);

// The arrays of interop::Lights that a LightList lacks.
struct Lights {
    Soup emitters;
    std::vector<interop::LightNode> nodes;
    std::vector<interop::EmitterPatch> patches;
    std::vector<uint32_t> quadtrees;
    std::vector<interop::ShapeNode> shapes;
};

Lights packLights(const scene::World& world, const LightList& list);

}  // namespace raypool::pack
