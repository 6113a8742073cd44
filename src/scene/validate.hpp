#pragma once

#include "scene/world.hpp"

namespace raypool::scene {

// Throws InvalidInput unless `world` keeps the promises of its types and is within the limits.
// Shaders read through raw addresses, so this is the only bounds check that they get.
void validate(const World& world);

// The part of that which concerns instances, cameras and punctual lights, for a valid world that
// was moved.
void validatePlacement(const World& world);

}  // namespace raypool::scene
