#include "jobs/batch/orbits.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <random>

#include "jobs/camera.hpp"
#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool::jobs {
namespace {

// Between elevations this far apart, a scene can need under 1% more room than at either, and
// framing leaves 6%.
constexpr double kElevationStepDegrees = 15;
constexpr double kGoldenAngleDegrees = 360 * (2 - std::numbers::phi);

double aspectRatioOf(const Batch& job) {
    const auto [width, height] = sizeOf(job);
    return 1.0 * width / height;
}

Interval elevationsOf(const Batch& job) {
    const double usual = Orbit().elevationDegrees;
    return job.rig.elevation.value_or(job.rig.sphere ? Interval{-90, 90} : Interval{usual, usual});
}

double along(const Interval& span, double share) {
    return std::lerp(span.lowest, span.highest, share);
}

// The standard fixes this engine's output, but not its distributions'.
double drawShare(std::mt19937_64& random) {
    return std::ldexp(static_cast<double>(random() >> 11), -53);
}

// Equal steps in height cut a sphere into bands of equal area.
double evenElevation(const Interval& span, double share) {
    const Interval heights{std::sin(glm::radians(span.highest)),
                           std::sin(glm::radians(span.lowest))};
    return glm::degrees(std::asin(along(heights, share)));
}

}  // namespace

Framing frameForViews(const Batch& job, const Scene& scene) {
    const Interval span = elevationsOf(job);
    const int steps =
        job.rig.distance
            ? 0
            : static_cast<int>(std::ceil((span.highest - span.lowest) / kElevationStepDegrees));
    Orbit orbit = orbitOf(job.view);
    if (job.rig.distance) orbit.distance = job.rig.distance->highest;
    Framing framing;
    for (int step = 0; step <= steps; ++step) {
        orbit.elevationDegrees = along(span, 1.0 * step / std::max(steps, 1));
        const Camera camera = scene.frame(orbit, aspectRatioOf(job));
        framing.centre = scene::fromVector3(camera.target);
        framing.distance =
            std::max(framing.distance, distance(scene::fromVector3(camera.eye), framing.centre));
    }
    return framing;
}

Framing frameAll(const Batch& job, const std::vector<Framing>& poses) {
    glm::dvec3 lowest = poses.front().centre;
    glm::dvec3 highest = lowest;
    for (const Framing& pose : poses) {
        lowest = min(lowest, pose.centre);
        highest = max(highest, pose.centre);
    }
    // Stepping back by r / sin of the narrower half angle makes room for a shift of r in any
    // direction.
    const double tangent = std::tan(glm::radians(orbitOf(job.view).fovDegrees) / 2) *
                           std::min(aspectRatioOf(job), 1.0);
    Framing all{0.5 * (lowest + highest)};
    for (const Framing& pose : poses) {
        const double room = distance(pose.centre, all.centre) / std::sin(std::atan(tangent));
        all.distance = std::max(all.distance, pose.distance + room);
    }
    return all;
}

std::vector<Shot> orbitShots(const Batch& job, const Framing& framing, uint64_t seed) {
    const bool sphere = job.rig.sphere.has_value();
    const Interval elevations = elevationsOf(job);
    const Interval distances =
        job.rig.distance.value_or(Interval{framing.distance, framing.distance});
    std::mt19937_64 random(seed);
    std::vector<Shot> shots;
    shots.reserve(job.viewCount);
    for (uint32_t i = 0; i < job.viewCount; ++i) {
        const double height = drawShare(random);
        const double reach = along(distances, drawShare(random));
        // A sphere is a Fibonacci spiral. With a span, each view falls anywhere in its own band.
        const double turn =
            sphere ? std::fmod(kGoldenAngleDegrees * i, 360) : 360.0 * i / job.viewCount;
        const double elevation =
            sphere ? evenElevation(elevations,
                                   (i + (job.rig.elevation ? height : 0.5)) / job.viewCount)
                   : along(elevations, height);
        const scene::OrbitAxes axes =
            scene::orbitAxes(orbitOf(job.view).azimuthDegrees + turn, elevation);
        shots.push_back({
            .camera = {.eye = scene::toVector3(framing.centre + reach * axes.outward),
                       .target = scene::toVector3(framing.centre),
                       .up = scene::toVector3(axes.up),
                       .fovDegrees = orbitOf(job.view).fovDegrees},
            .size = sizeOf(job),
            // To the object, spinning under still lights is the lights going round with the camera.
            // That keeps every label in the object's axes, and its BVH as it is.
            .lightTurnDegrees = job.rig.spin == Spin::Object ? turn : 0,
        });
    }
    return shots;
}

}  // namespace raypool::jobs
