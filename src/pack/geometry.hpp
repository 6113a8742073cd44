#pragma once

#include <vector>

#include "interop/geometry.h"
#include "pack/attributes.hpp"
#include "pack/repeats.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

// How a scene is packed. None of it changes the picture, but for rounding.
struct Options {
    uint64_t mostCopiedTriangles = kMostCopiedTriangles;
};

// Where the packed scene lies.
struct Extent {
    // Subtracted from every position, so that a scene far from the origin keeps its precision.
    glm::dvec3 centre{0.0};
    float radius = 0;  // about the centre
    float groundHeight = 0;
};

// The arrays of interop::Geometry.
struct Geometry {
    Extent extent;
    std::vector<interop::WideNode> nodes;  // the first is the scene's root
    std::vector<interop::Triangle> triangles;
    std::vector<interop::Placement> placements;
    std::vector<glm::uvec4> vertices;
    Attributes attributes;
};

// Places the instances and builds their trees. `features` says which attributes to keep.
Geometry packGeometry(const scene::World& world, uint32_t features, const Options& options = {});

}  // namespace raypool::pack
