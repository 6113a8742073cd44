#include "scene/orbit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "scene/vectors.hpp"

namespace raypool::scene {
namespace {

constexpr double kFill = 0.94;      // the share of the picture's side that the scene may span
constexpr double kClearance = 1.1;  // keeps the eye off a tip that points at it
// An eye nearer than this share of its distance from the origin would round onto its target.
constexpr double kLeastRelativeDistance = 1e-12;

// A direction without its azimuth.
struct Slant {
    explicit Slant(const glm::dvec3& v) : across(std::sqrt(v.x * v.x + v.z * v.z)), up(v.y) {}
    double across;
    double up;
};

// From distance d, the point p is below the picture's top edge if p·up <= tan (d - p·outward),
// that is, if d >= p·w with w = outward + up / tan. The other edges are alike. As the view turns
// about +Y, p·w is largest when their horizontal parts line up, so only their slants matter.
double uncroppedDistance(const Extremes& extremes, const glm::dvec3& centre, const Orbit& orbit,
                         double aspectRatio) {
    const OrbitAxes axes = orbitAxes(0, orbit.elevationDegrees);
    const double tangent = kFill * std::tan(glm::radians(orbit.fovDegrees) / 2);
    const std::array edges{
        Slant(axes.outward + axes.up / tangent),
        Slant(axes.outward - axes.up / tangent),
        Slant(axes.outward + axes.right / (tangent * aspectRatio)),
        Slant(axes.outward * kClearance),
    };
    double distance = extremes.largest([&](const glm::dvec3& corner) {
        const Slant p(corner - centre);
        double least = 0;
        for (const Slant& w : edges) least = std::max(least, p.across * w.across + p.up * w.up);
        return least;
    });
    if (distance <= 0) distance = 1;  // nothing, or a single point, is seen from anywhere
    return std::max(distance, kLeastRelativeDistance * glm::length(centre));
}

}  // namespace

OrbitAxes orbitAxes(double azimuthDegrees, double elevationDegrees) {
    const double azimuth = glm::radians(azimuthDegrees);
    const double elevation = glm::radians(elevationDegrees);
    const glm::dvec3 right(std::cos(azimuth), 0, -std::sin(azimuth));
    const glm::dvec3 outward(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                             std::cos(azimuth) * std::cos(elevation));
    return {right, glm::cross(outward, right), outward};
}

Camera frameOrbit(const World& world, const Orbit& orbit, double aspectRatio) {
    return frameExtremes(Extremes(world), orbit, aspectRatio);
}

Camera frameExtremes(const Extremes& extremes, const Orbit& orbit, double aspectRatio) {
    const auto [lo, hi] = extremes.box();
    const glm::dvec3 centre = 0.5 * (lo + hi);
    const double distance =
        orbit.distance ? *orbit.distance : uncroppedDistance(extremes, centre, orbit, aspectRatio);
    const OrbitAxes axes = orbitAxes(orbit.azimuthDegrees, orbit.elevationDegrees);
    return {
        .eye = toVector3(centre + distance * axes.outward),
        .target = toVector3(centre),
        .up = toVector3(axes.up),
        .fovDegrees = orbit.fovDegrees,
        .aspectRatio = aspectRatio,
    };
}

}  // namespace raypool::scene
