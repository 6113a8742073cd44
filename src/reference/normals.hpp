#pragma once

#include "reference/geometry.hpp"
#include "reference/material_inputs.hpp"

// "Shading normal" in docs/light.md. `view` is a unit vector from the point to whatever sees it.
namespace raypool::reference {

// The normal after step 3, whichever side is seen.
glm::dvec3 mappedNormalAt(const Geometry& geometry, const Point& point);

// The grain is zero where there is no tangent.
Orientation orientationAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

// From the point to the smooth surface that its corners' normals imply, on the side of `view`.
glm::dvec3 bulgeAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

}  // namespace raypool::reference
