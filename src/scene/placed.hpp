#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "core/bounds.hpp"
#include "scene/world.hpp"

namespace raypool::scene {

using Corners = std::array<glm::dvec3, 3>;

// The corners of a box in `instance`'s own space, in world space.
inline std::array<glm::dvec3, 8> placedBoxCorners(const Bounds& box, const Instance& instance) {
    std::array<glm::dvec3, 8> corners;
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 corner = glm::mix(box.lo, box.hi, glm::bvec3(i & 1, i & 2, i & 4));
        corners[i] = instance.worldFromObject * glm::dvec4(corner, 1.0);
    }
    return corners;
}

// Calls `visit(corners)` with each triangle of `instance`, in world space.
template <typename Visit>
void forEachPlacedTriangle(const World& world, const Instance& instance, Visit visit) {
    const Mesh& mesh = *world.meshes[instance.mesh];
    const auto place = [&](uint32_t vertex) {
        return glm::dvec3(instance.worldFromObject * glm::dvec4(mesh.positions[vertex], 1.0));
    };
    for (const glm::uvec3& triangle : mesh.triangles) {
        visit(Corners{place(triangle.x), place(triangle.y), place(triangle.z)});
    }
}

// Calls `visit(point)` with each corner of each placed triangle, so never with an unused vertex.
template <typename Visit>
void forEachPlacedCorner(const World& world, Visit visit) {
    for (const Instance& instance : world.instances) {
        forEachPlacedTriangle(world, instance, [&](const Corners& corners) {
            for (const glm::dvec3& corner : corners) visit(corner);
        });
    }
}

}  // namespace raypool::scene
