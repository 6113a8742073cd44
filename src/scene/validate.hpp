#pragma once

#include "scene/world.hpp"

namespace raypool::scene {

// Throws InvalidInput unless `world` keeps the promises of its types and is within the limits.
// Shaders read through raw addresses, so this is the only bounds check that they get.
void validate(const World& world);

// Parts of that, for what changes in a valid world.
void validateMesh(const Mesh& mesh);
void validateMaterial(const Material& material, size_t bitmapCount);
void validateCamerasAndLights(const World& world);
void validateTriangleCount(const World& world);

// Of a transform, and of where it takes a mesh that `box` holds.
void validatePlace(const Mesh& mesh, const Box& box, const glm::dmat4& worldFromObject);
bool isWithinReach(const Box& box, const glm::dmat4& worldFromObject);

}  // namespace raypool::scene
