#pragma once

#include <glm/vec3.hpp>

#include "raypool/image.hpp"

namespace raypool::scene {

// A clear sky over even land, as a latitude-longitude map without the sun's disc. The sun stands
// over +X, `muSun` is the sine of its elevation, and it gives `lux` above the air.
Image paintSky(double muSun, const glm::dvec3& lux);

}  // namespace raypool::scene
