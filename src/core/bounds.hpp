#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace raypool {

// An axis-aligned box. It starts empty, and growing by an empty box changes nothing.
struct Bounds {
    glm::vec3 lo{std::numeric_limits<float>::infinity()};
    glm::vec3 hi{-std::numeric_limits<float>::infinity()};

    void grow(const glm::vec3& point) { grow(Bounds{point, point}); }
    void grow(const Bounds& other) {
        lo = glm::min(lo, other.lo);
        hi = glm::max(hi, other.hi);
    }

    bool empty() const { return lo.x > hi.x; }
    glm::vec3 centre() const { return 0.5f * (lo + hi); }
    glm::vec3 extent() const { return hi - lo; }
};

}  // namespace raypool
