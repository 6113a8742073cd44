#pragma once

#include "reference/bsdf.hpp"
#include "reference/geometry.hpp"

// What a point's mesh, material and textures say about it. `view` is a unit vector from the point
// to whatever sees it.
namespace raypool::reference {

// The chance that the surface is present.
double coverageAt(const Geometry& geometry, const Point& point);

// The radiance that leaves toward `view`, where the surface is present.
Rgb emissionAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

// The geometric normal on the side of `view`.
glm::dvec3 sideAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

glm::dvec3 shadingNormalAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

Finish finishAt(const Geometry& geometry, const Point& point);

}  // namespace raypool::reference
