#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "scene/material.hpp"

namespace raypool::scene {

// Triangles of one material. Each attribute is empty or has one value for each position.
struct Mesh {
    std::string name;
    uint32_t material = 0;
    std::vector<glm::uvec3> triangles;  // counter-clockwise seen from the front; may have no area
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   // of unit length, or zero where the file's was unusable
    std::vector<glm::vec4> tangents;  // likewise; w is the bitangent's sign
    std::array<std::vector<glm::vec2>, kUvSets> uvs;  // an empty set reads as (0, 0)
    std::vector<glm::vec4> colors;                    // linear, each in [0, 1]
    // Points around the part that can be seen, where that is not all of it. See outline.hpp.
    std::optional<std::vector<glm::vec3>> outline;
};

struct Instance {
    uint32_t mesh = 0;
    glm::dmat4 worldFromObject{1.0};  // affine; it may mirror, or be singular
    uint32_t object = 0;  // what the `id` AOV shows, less 1; the parts of one object share it
    bool isProp = false;  // added to light the scene, so no part of its bounds or its framing
};

enum class LightKind : uint32_t { Point, Spot, Directional };

// A light with no size, in world space.
struct PunctualLight {
    LightKind kind = LightKind::Point;
    glm::vec3 intensity{1.0f};  // candela; lux if it is directional
    glm::dvec3 position{0.0};
    glm::vec3 direction{0, 0, -1};  // of unit length, the way that the light travels
    std::optional<float> range;     // above 0
    float innerConeRadians = 0;
    float outerConeRadians = 0.7853982f;  // at most a right angle
};

// A scene as plain data. Once validated, all its numbers are finite and its indices in range.
struct World {
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Bitmap> bitmaps;
    std::vector<Camera> cameras;
    std::vector<PunctualLight> lights;
};

}  // namespace raypool::scene
