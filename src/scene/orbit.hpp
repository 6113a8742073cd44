#pragma once

#include <glm/vec3.hpp>

#include "raypool/camera.hpp"
#include "scene/extremes.hpp"
#include "scene/world.hpp"

namespace raypool::scene {

// The unit axes of a view of the origin from a point on the sphere around it.
struct OrbitAxes {
    glm::dvec3 right;
    glm::dvec3 up;
    glm::dvec3 outward;  // from the origin to that point
};

// Azimuth 0 is +Z and 90 is +X. At the poles the azimuth still turns the view.
OrbitAxes orbitAxes(double azimuthDegrees, double elevationDegrees);

// The camera of a valid `orbit` about the centre of the world's bounds. Its default distance is
// the least at which no azimuth crops the scene, so a turntable neither crops nor zooms.
Camera frameOrbit(const World& world, const Orbit& orbit, double aspectRatio);
Camera frameExtremes(const Extremes& extremes, const Orbit& orbit, double aspectRatio);

}  // namespace raypool::scene
