#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace raypool::scene {

constexpr uint32_t kSeesNothing = ~0u;
constexpr uint32_t kSeesFloor = ~0u - 1;

// What a pixel's centre shows.
struct SeenPoint {
    glm::dvec3 position{0.0};          // in the world
    uint32_t instance = kSeesNothing;  // of the world, or one of the two values above
    uint32_t triangle = 0;             // of its mesh
};

}  // namespace raypool::scene
