#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

namespace raypool::reference {

using std::numbers::pi;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Linear Rec. 709.
using Rgb = glm::dvec3;

inline double square(double x) {
    return x * x;
}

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

// Unit axes as columns. The third is `n`, and the first lies toward `x` if that is off `n`.
inline glm::dmat3 frameAbout(const glm::dvec3& n, const glm::dvec3& x = glm::dvec3(0)) {
    const glm::dvec3 spare = std::abs(n.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 y = normalizeOr(glm::cross(n, x), glm::normalize(glm::cross(n, spare)));
    return {glm::cross(y, n), y, n};
}

// The unit vector at height `z`, that share of a `turn` about Z.
inline glm::dvec3 onSphere(double z, double turn) {
    const double radius = std::sqrt(std::max(1 - z * z, 0.0));
    return {radius * std::cos(2 * pi * turn), radius * std::sin(2 * pi * turn), z};
}

}  // namespace raypool::reference
