#pragma once

#include <optional>

#include "raypool/settings.hpp"
#include "reference/hit.hpp"
#include "reference/random.hpp"

// "Floor" and "The ground's reflection" in docs/light.md.
namespace raypool::reference {

// Of either floor, above the geometry's anchor.
double floorHeightOf(const Geometry& geometry, const RenderSettings& settings);

std::optional<Floor> floorOf(const Geometry& geometry, const RenderSettings& settings);

// The geometry's floor, if the ray meets that before `hit` and within `maxDistance`; else `hit`.
std::optional<Hit> withFloor(const Geometry& geometry, const Ray& ray, double maxDistance,
                             const std::optional<Hit>& hit);

// Where the ground sends a view that comes down along `direction`.
glm::dvec3 reflectOffGround(const glm::dvec3& direction, double roughness, Random& random);

}  // namespace raypool::reference
