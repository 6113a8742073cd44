#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace raypool::reference {

using std::numbers::pi;

// Linear Rec. 709.
using Rgb = glm::dvec3;

inline double largest(const glm::dvec3& v) {
    return std::max({v.x, v.y, v.z});
}

inline double mean(const Rgb& color) {
    return (color.r + color.g + color.b) / 3;
}

// `v` at unit length, or `fallback` if it has no direction.
inline glm::dvec3 normalizeOr(const glm::dvec3& v, const glm::dvec3& fallback) {
    const double length = glm::length(v);
    return length > 0 ? v / length : fallback;
}

}  // namespace raypool::reference
