#pragma once

#include <glm/vec2.hpp>

#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "reference/geometry.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A sample's offset from its pixel's centre, in pixels.
glm::dvec2 sampleFilter(PixelFilter filter, Random& random);

// A uniform point of the unit disc.
glm::dvec2 sampleDisc(Random& random);

// The columns r, u and −f.
glm::dmat3 cameraAxes(const Camera& camera);

// The world-space ray through `place`, in pixels from the top left of a picture of `size`. It
// starts at `lens`, a point of the unit disc, if the camera has one.
Ray cameraRay(const Camera& camera, const glm::dvec2& size, const glm::dvec2& place,
              const glm::dvec2& lens = glm::dvec2(0));

}  // namespace raypool::reference
