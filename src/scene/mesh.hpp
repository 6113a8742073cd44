#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "core/bounds.hpp"
#include "scene/material.hpp"
#include "scene/shared.hpp"

namespace raypool::scene {

// Pure geometry. Each attribute is empty or has one value for each position.
struct Mesh {
    std::string name;
    std::vector<glm::uvec3> triangles;  // counter-clockwise seen from the front; may have no area
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   // of unit length, or zero where the file's was unusable
    std::vector<glm::vec4> tangents;  // likewise; w is the bitangent's sign
    std::array<std::vector<glm::vec2>, kUvSets> uvs;  // an empty set reads as (0, 0)
    std::vector<glm::vec4> colors;                    // linear, each in [0, 1]
};

// The box around the corners of its triangles. It is found once for each mesh.
Bounds boundsOf(const Shared<Mesh>& mesh);

}  // namespace raypool::scene
