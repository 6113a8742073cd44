#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

#include "interop/geometry.h"
#include "scene/world.hpp"

namespace raypool::pack {

// The arrays of interop::Geometry. An attribute that nothing uses is empty.
struct Geometry {
    // Subtracted from every position, so that a scene far from the origin keeps its precision.
    glm::dvec3 centre{0.0};
    float radius = 0;  // about the centre
    std::vector<interop::WideNode> nodes;
    std::vector<interop::Triangle> triangles;
    std::vector<glm::uvec4> vertices;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, scene::kUvSets> uvs;
    std::vector<glm::vec4> colors;
};

// Places every instance in world space, and builds the tree. `features` says which attributes to
// keep.
Geometry packGeometry(const scene::World& world, uint32_t features);

}  // namespace raypool::pack
