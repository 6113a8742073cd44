#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace raypool::importer {

// The median distance from a point to its sixth nearest neighbour, or to its farthest if it has
// fewer. Points in one place count once, and it is 0 if that leaves under two. All must be finite.
double measureSpacing(std::vector<glm::dvec3> points);

}  // namespace raypool::importer
