#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace raypool::scene {

// Bounds in world space. That needs doubles: at a survey's 5,400,000 m, floats step by half a
// metre.
struct Box {
    glm::dvec3 lo{std::numeric_limits<double>::infinity()};
    glm::dvec3 hi{-std::numeric_limits<double>::infinity()};

    void grow(const glm::dvec3& point) {
        lo = glm::min(lo, point);
        hi = glm::max(hi, point);
    }

    bool empty() const { return lo.x > hi.x; }
    glm::dvec3 extent() const { return hi - lo; }
};

}  // namespace raypool::scene
