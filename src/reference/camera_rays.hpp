#pragma once

#include <glm/vec2.hpp>

#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "reference/geometry.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A sample's offset from its pixel's centre, in pixels.
glm::dvec2 sampleFilter(PixelFilter filter, Random& random);

// The world-space ray through `place`, in pixels from the top left of a picture of `size`.
Ray cameraRay(const Camera& camera, const glm::dvec2& size, const glm::dvec2& place);

}  // namespace raypool::reference
