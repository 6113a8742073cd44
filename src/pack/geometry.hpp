#pragma once

#include <vector>

#include "bvh/wide_bvh.hpp"
#include "core/bounds.hpp"
#include "interop/geometry.h"
#include "pack/attributes.hpp"
#include "pack/repeats.hpp"
#include "raypool/settings.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

// How a scene is packed. None of it changes the picture, but for rounding.
struct Options {
    uint64_t mostCopiedTriangles = kMostCopiedTriangles;
    TreeBuilder tree = TreeBuilder::Auto;
    uint64_t expectedPaths = 0;  // that will be traced through the scene; 0 if unknown
    bool softwareDevice = false;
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

// What one BVH is built over.
struct Soup {
    std::vector<interop::Triangle> triangles;
    std::vector<glm::uvec4> vertices;
    Bounds bounds;
    float triangleCost = 0.5f;  // of one triangle test, where one wide node costs 1
    bvh::Effort effort = bvh::Effort::Thorough;
};

// All but the scene's own BVH, whose root is to replace the first node.
struct PlacedGeometry {
    Geometry geometry;
    Soup top;
};

// Places the instances, and builds the BVHs of repeated meshes. `features` says which attributes
// to keep.
PlacedGeometry placeGeometry(const scene::World& world, uint32_t features,
                             const Options& options = {});

// Builds on the host.
bvh::WideBvh buildBvh(const Soup& soup);

// `BVH` is that of placed.top.
Geometry withTopBvh(PlacedGeometry placed, const bvh::WideBvh& tree);

}  // namespace raypool::pack
