#pragma once

#include <glm/vec3.hpp>
#include <span>

namespace raypool::labels {

// The greatest distance between two of the points, in far less than quadratic time.
double diameterOf(std::span<const glm::vec3> points);

}  // namespace raypool::labels
