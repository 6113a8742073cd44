#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

#include "jobs/batch/plan.hpp"

// The views of a turntable or a sphere.
namespace raypool::jobs {

// A scene's centre, and the least distance from it at which no view crops the scene.
struct Framing {
    glm::dvec3 centre{0};
    double distance = 0;
};

Framing frameForViews(const Batch& job, const Scene& scene);

// One framing that holds every pose of an animation, so that the cameras stand still.
Framing frameAll(const Batch& job, const std::vector<Framing>& poses);

// `seed` decides where in the spans of elevation and distance each view falls.
std::vector<Shot> orbitShots(const Batch& job, const Framing& framing, uint64_t seed);

}  // namespace raypool::jobs
