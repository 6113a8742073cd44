#pragma once

#include "reference/geometry.hpp"
#include "reference/material_inputs.hpp"
#include "reference/texture.hpp"

// What a point's mesh, material and textures say about it. `view` is a unit vector from the point
// to whatever sees it.
namespace raypool::reference {

// White where there is no texture.
glm::dvec4 textureAt(const Geometry& geometry, const Point& point,
                     const std::optional<scene::Texture>& texture, Encoding encoding);

// With alpha.
glm::dvec4 baseColorAt(const Geometry& geometry, const Point& point);

// The chance that the surface is present.
double coverageAt(const Geometry& geometry, const Point& point);

// The radiance that leaves toward `view`, where the surface is present.
Rgb emissionAt(const Geometry& geometry, const Point& point, const glm::dvec3& view);

// All but the relative index, which depends on the path.
MaterialInputs inputsAt(const Geometry& geometry, const Point& point);

}  // namespace raypool::reference
