#pragma once

#include <vector>

#include "api/scene/contents.hpp"

namespace raypool::api {

struct Composition {
    scene::World world;
    std::vector<uint32_t> materialIds;  // of world.materials; 0 for an area light's
    std::vector<uint32_t> nodes;        // of world.instances, each in its own model
    uint32_t punctualLights = 0;        // with the black ones, which the world leaves out
};

// Whether deformations are left to the device where they can be.
enum class Deforming { Deferred, OnHost };

// Lays the contents out for a renderer. The result follows from their value alone, never from the
// edits that led to it. It reads a vertex only to derive a mesh, which it does once.
// Throws InvalidInput if there are too many triangles.
Composition compose(const Contents& contents, Deforming deforming);

}  // namespace raypool::api
