#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vec3.hpp>

#include "raypool/camera.hpp"

namespace raypool::scene {

inline Vector3 toVector3(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

inline glm::dvec3 fromVector3(const Vector3& v) {
    return {v[0], v[1], v[2]};
}

// `vector` at unit length, or zero if it has no direction.
inline glm::vec3 unitOrZero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : glm::vec3(0.0f);
}

// Turns normals: the inverse transpose but for a positive factor, and defined with no inverse too.
inline glm::dmat3 normalMatrix(const glm::dmat3& m) {
    const glm::dmat3 cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

}  // namespace raypool::scene
