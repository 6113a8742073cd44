#pragma once

#include <array>
#include <vector>

#include "scene/world.hpp"

namespace raypool::pack {

// The vertex arrays of interop::Geometry. One that nothing uses is empty.
struct Attributes {
    uint32_t vertexCount = 0;
    std::vector<glm::vec4> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, scene::kUvSets> uvs;
    std::vector<glm::vec4> colors;
};

// Adds the mesh's vertices, transformed, to the arrays that `features` calls for.
void appendAttributes(const scene::Mesh& mesh, const glm::dmat3& linear, uint32_t features,
                      Attributes& to);

}  // namespace raypool::pack
