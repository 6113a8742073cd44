#pragma once

#include <span>
#include <vector>

#include "interop/lights.h"
#include "pack/soup.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

// A piece of an emitter that gives some light.
struct LitPatch {
    interop::EmitterPatch piece;
    double brightness = 1;  // the mean of its emission map
    uint32_t node = 0;      // of the quadtrees
};

struct Patches {
    std::vector<LitPatch> lit;
    std::vector<uint32_t> quadtrees;  // as in interop::Lights, but that every leaf is still dark
};

// Quarters textured emitters until each piece is about evenly bright, and leaves out the black
// ones, so that a few bright texels are found as readily as small meshes would be. Emitters without
// a map stay whole, and those that are not `sampled` are dark.
Patches splitIntoPatches(const scene::World& world, const Soup& emitters,
                         std::span<const uint32_t> sampled);

}  // namespace raypool::pack
