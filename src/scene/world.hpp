#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "raypool/camera.hpp"
#include "scene/deform.hpp"
#include "scene/material.hpp"
#include "scene/mesh.hpp"

namespace raypool::scene {

constexpr uint32_t kNoBody = ~0u;

struct Instance {
    uint32_t mesh = 0;
    glm::dmat4 worldFromObject{1.0};  // affine; it may mirror, or be singular
    uint32_t object = 0;  // what the `id` AOV shows, less 1; the parts of one object share it
    bool isProp = false;  // added to light the scene, so no part of its bounds or its framing
    uint32_t material = 0;
    // The instances of a body move as one: worldFromObject is the body's transform times
    // bodyFromObject. With kNoBody it stands in the world itself, and bodyFromObject is ignored.
    uint32_t body = kNoBody;
    glm::dmat4 bodyFromObject{1.0};
};

enum class LightKind : uint32_t { Point, Spot, Directional, Area };

// A light that is no surface, in world space: one of glTF's, which may be given a size, or a hidden
// area light. It blocks no ray.
struct PunctualLight {
    LightKind kind = LightKind::Point;
    glm::vec3 intensity{1.0f};  // candela; lux if it is directional, radiance if an area
    glm::dvec3 position{0.0};
    glm::vec3 direction{0, 0, -1};  // of unit length, the way that the light travels
    std::optional<float> range;     // above 0
    float innerConeRadians = 0;
    float outerConeRadians = 0.7853982f;  // at most a right angle
    float radius = 0;                     // of a point or a spot
    float angleRadians = 0;               // the full width of a directional light
    glm::vec3 halfWidth{0.0f};            // from an area light's centre to the middles of its sides
    glm::vec3 halfHeight{0.0f};
    bool visible = false;  // to camera rays

    bool hasSize() const { return radius > 0 || angleRadians > 0 || kind == LightKind::Area; }
};

// A scene as plain data. Once validated, all its numbers are finite and its indices in range.
struct World {
    std::vector<Shared<Mesh>> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Shared<Bitmap>> bitmaps;
    std::vector<Camera> cameras;
    std::vector<PunctualLight> lights;
    std::vector<glm::dmat4> bodies;         // worldFromBody
    std::vector<Deformation> deformations;  // still to be applied, each to a mesh of its own
};

}  // namespace raypool::scene
