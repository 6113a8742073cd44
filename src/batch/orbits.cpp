#include "batch/orbits.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <random>

#include "scene/orbit.hpp"
#include "scene/vectors.hpp"

namespace raypool::batch {
namespace {

// Between elevations this far apart, a scene can need under 1% more room than at either, and
// framing leaves 6%.
constexpr double kElevationStepDegrees = 15;
constexpr double kGoldenAngleDegrees = 360 * (2 - std::numbers::phi);

double aspectRatioOf(const Views& views) {
    return 1.0 * views.size.first / views.size.second;
}

Span elevationsOf(const Views& views) {
    const double usual = views.orbit.elevationDegrees;
    return views.elevation.value_or(views.kind == Views::Kind::Sphere ? Span{-90, 90}
                                                                      : Span{usual, usual});
}

double along(const Span& span, double share) {
    return std::lerp(span.lowest, span.highest, share);
}

// The standard fixes this engine's output, but not its distributions'.
double drawShare(std::mt19937_64& random) {
    return std::ldexp(static_cast<double>(random() >> 11), -53);
}

// Equal steps in height cut a sphere into bands of equal area.
double evenElevation(const Span& span, double share) {
    const Span heights{std::sin(glm::radians(span.highest)), std::sin(glm::radians(span.lowest))};
    return glm::degrees(std::asin(along(heights, share)));
}

}  // namespace

Framing frameForViews(const Views& views, const Scene& scene) {
    const Span span = elevationsOf(views);
    const int steps =
        views.distance
            ? 0
            : static_cast<int>(std::ceil((span.highest - span.lowest) / kElevationStepDegrees));
    Orbit orbit = views.orbit;
    if (views.distance) orbit.distance = views.distance->highest;
    Framing framing;
    for (int step = 0; step <= steps; ++step) {
        orbit.elevationDegrees = along(span, 1.0 * step / std::max(steps, 1));
        const Camera camera = scene.frame(orbit, aspectRatioOf(views));
        framing.centre = scene::fromVector3(camera.target);
        framing.distance =
            std::max(framing.distance, distance(scene::fromVector3(camera.eye), framing.centre));
    }
    return framing;
}

Framing frameAll(const Views& views, const std::vector<Framing>& poses) {
    glm::dvec3 lowest = poses.front().centre;
    glm::dvec3 highest = lowest;
    for (const Framing& pose : poses) {
        lowest = min(lowest, pose.centre);
        highest = max(highest, pose.centre);
    }
    // Stepping back by r / sin of the narrower half angle makes room for a shift of r in any
    // direction.
    const double tangent =
        std::tan(glm::radians(views.orbit.fovDegrees) / 2) * std::min(aspectRatioOf(views), 1.0);
    Framing all{0.5 * (lowest + highest)};
    for (const Framing& pose : poses) {
        const double room = distance(pose.centre, all.centre) / std::sin(std::atan(tangent));
        all.distance = std::max(all.distance, pose.distance + room);
    }
    return all;
}

std::vector<Shot> orbitShots(const Views& views, const Framing& framing, uint64_t seed) {
    const bool sphere = views.kind == Views::Kind::Sphere;
    const Span elevations = elevationsOf(views);
    const Span distances = views.distance.value_or(Span{framing.distance, framing.distance});
    std::mt19937_64 random(seed);
    std::vector<Shot> shots;
    shots.reserve(views.count);
    for (uint32_t i = 0; i < views.count; ++i) {
        const double height = drawShare(random);
        const double reach = along(distances, drawShare(random));
        // A sphere is a Fibonacci spiral. With a span, each view falls anywhere in its own band.
        const double turn =
            sphere ? std::fmod(kGoldenAngleDegrees * i, 360) : 360.0 * i / views.count;
        const double elevation =
            sphere ? evenElevation(elevations, (i + (views.elevation ? height : 0.5)) / views.count)
                   : along(elevations, height);
        const scene::OrbitAxes axes =
            scene::orbitAxes(views.orbit.azimuthDegrees + turn, elevation);
        shots.push_back({
            .camera = {.eye = scene::toVector3(framing.centre + reach * axes.outward),
                       .target = scene::toVector3(framing.centre),
                       .up = scene::toVector3(axes.up),
                       .fovDegrees = views.orbit.fovDegrees},
            .size = views.size,
            // To the object, spinning under still lights is the lights going round with the camera.
            // That keeps every label in the object's axes, and its BVH as it is.
            .lightTurnDegrees = views.spinObject ? turn : 0,
        });
    }
    return shots;
}

}  // namespace raypool::batch
