#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace raypool::importer {

// Points to the polygon's front and is twice its area long. The polygon need not be flat.
glm::dvec3 polygonNormal(std::span<const glm::dvec3> corners);

// Splits a polygon of n >= 3 corners into n - 2 triangles of the same winding, as indices of
// `corners`. It may be concave, or reach a hole through a doubled edge.
// Refuses a concave one of more than limits::kConcaveCorners.
std::vector<glm::uvec3> triangulate(std::span<const glm::dvec3> corners);

}  // namespace raypool::importer
