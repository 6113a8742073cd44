#pragma once

#include "raypool/camera.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

// Whether the rule for "Faces in one place" in docs/light.md can show in the camera's picture: some
// faces coincide, differ in their looks, and can be reached by a ray. `world` is validated.
bool hasCoincidentFaces(const scene::World& world, const Camera& camera);

}  // namespace raypool::reference
