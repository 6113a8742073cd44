#include "apps/viewer/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "apps/viewer/projection.hpp"

namespace raypool::viewer {
namespace {

constexpr double kRadiansPerHeight = std::numbers::pi;
constexpr double kSteepestRadians = 0.499 * std::numbers::pi;
constexpr double kDistancePerNotch = 0.85;
constexpr double kRadiiPerSecond = 0.5;
// In the scene's radii. Nearer, 32-bit rays cannot tell pixels apart; farther, the scene is a dot.
constexpr double kNearestPivot = 1e-4;
constexpr double kFarthestPivot = 1e3;

double heightAtPivot(const Camera& camera) {
    return Projection(camera).heightAt(pivotDistance(camera));
}

Camera shifted(Camera camera, const glm::dvec3& offset) {
    camera.eye = fromGlm(toGlm(camera.eye) + offset);
    camera.target = fromGlm(toGlm(camera.target) + offset);
    return camera;
}

// Keeps the pivot and its distance. `level` is a unit vector across the vertical.
Camera lookingAlong(Camera camera, const glm::dvec3& level, const glm::dvec3& vertical,
                    double pitch) {
    const double steep = std::clamp(pitch, -kSteepestRadians, kSteepestRadians);
    const glm::dvec3 forward = std::cos(steep) * level + std::sin(steep) * vertical;
    camera.eye = fromGlm(toGlm(camera.target) - pivotDistance(camera) * forward);
    camera.up = fromGlm(vertical);
    return camera;
}

glm::dvec3 verticalOf(const Camera& camera) {
    const bool isAxis = std::ranges::count(camera.up, 0.0) == 2;
    return isAxis ? glm::normalize(toGlm(camera.up)) : glm::dvec3(0, 1, 0);
}

// Where the view heads, across the vertical. At a pole the picture's top shows it.
glm::dvec3 headingOf(const Projection& axes, const glm::dvec3& vertical) {
    const double rise = glm::dot(axes.forward, vertical);
    const glm::dvec3 level = axes.forward - rise * vertical;
    return glm::normalize(glm::length(level) > 1e-6 ? level : -rise * axes.up);
}

double pitchOf(const glm::dvec3& forward, const glm::dvec3& vertical) {
    return std::asin(std::clamp(glm::dot(forward, vertical), -1.0, 1.0));
}

}  // namespace

Extent extentOf(const SceneInfo& info) {
    const glm::dvec3 lo = toGlm(info.boundsMin);
    const glm::dvec3 hi = toGlm(info.boundsMax);
    return {(lo + hi) / 2.0, lo == hi ? 1 : glm::distance(lo, hi) / 2};
}

Camera orbited(Camera camera, const glm::dvec2& drag) {
    const Projection axes(camera);
    const glm::dvec3 vertical = verticalOf(camera);
    const glm::dvec3 heading = headingOf(axes, vertical);
    const glm::dvec2 turn = kRadiansPerHeight * drag;
    const glm::dvec3 turned =
        std::cos(turn.x) * heading + std::sin(turn.x) * glm::cross(heading, vertical);
    return lookingAlong(std::move(camera), turned, vertical,
                        pitchOf(axes.forward, vertical) + turn.y);
}

Camera panned(Camera camera, const glm::dvec2& drag) {
    const Projection axes(camera);
    const double height = heightAtPivot(camera);
    return shifted(std::move(camera), -height * (drag.x * axes.right + drag.y * axes.up));
}

Camera zoomed(Camera camera, double notches, const Extent& extent) {
    const auto scaled = [&](double length) {
        return std::clamp(length * std::pow(kDistancePerNotch, notches),
                          std::min(length, kNearestPivot * extent.radius),
                          std::max(length, kFarthestPivot * extent.radius));
    };
    if (camera.orthographicHeight) {
        camera.orthographicHeight = scaled(*camera.orthographicHeight);
        return camera;
    }
    const double distance = pivotDistance(camera);
    const double wanted = scaled(distance);
    camera.eye = fromGlm(toGlm(camera.target) - wanted * Projection(camera).forward);
    if (camera.nearPlane < distance) camera.nearPlane = std::min(camera.nearPlane, wanted / 2);
    return camera;
}

Camera flown(Camera camera, const glm::dvec3& travel, const Extent& extent) {
    const Projection axes(camera);
    const glm::dvec3 way =
        travel.x * axes.right + travel.y * verticalOf(camera) + travel.z * axes.forward;
    return shifted(std::move(camera), kRadiiPerSecond * extent.radius * way);
}

Camera framing(Camera camera, const Scene& scene, double aspectRatio) {
    const glm::dvec3 forward = Projection(camera).forward;
    const Camera framed =
        scene.frame({.azimuthDegrees = 0,
                     .elevationDegrees = -glm::degrees(pitchOf(forward, {0, 1, 0})),
                     .fovDegrees = camera.fovDegrees},
                    aspectRatio);
    // An orbit's distance crops nothing from any azimuth.
    camera.target = framed.target;
    camera.eye = fromGlm(toGlm(framed.target) - pivotDistance(framed) * forward);
    camera.nearPlane = 0;
    camera.focusDistance.reset();
    if (camera.orthographicHeight) camera.orthographicHeight = heightAtPivot(framed);
    return camera;
}

Camera framing(Camera camera, const Extent& part, double aspectRatio) {
    const double halfHeight = std::tan(glm::radians(camera.fovDegrees) / 2);
    const double distance =
        part.radius / std::sin(std::atan(halfHeight * std::min(aspectRatio, 1.0)));
    const double back =
        camera.orthographicHeight ? std::max(distance, pivotDistance(camera)) : distance;
    camera.eye = fromGlm(part.centre - back * Projection(camera).forward);
    camera.target = fromGlm(part.centre);
    camera.nearPlane = 0;
    camera.focusDistance.reset();
    if (camera.orthographicHeight) camera.orthographicHeight = 2 * halfHeight * distance;
    return camera;
}

Camera aimedAt(Camera camera, const glm::dvec3& point) {
    if (camera.orthographicHeight) {
        const glm::dvec3 way = point - toGlm(camera.target);
        return shifted(std::move(camera), way);
    }
    if (point == toGlm(camera.eye)) return camera;
    const glm::dvec3 vertical = verticalOf(camera);
    const glm::dvec3 forward = glm::normalize(point - toGlm(camera.eye));
    const bool atPole = std::abs(pitchOf(forward, vertical)) > kSteepestRadians;
    camera.up = fromGlm(atPole ? glm::cross(Projection(camera).right, forward) : vertical);
    camera.target = fromGlm(point);
    camera.focusDistance.reset();
    return camera;
}

Camera pivotedWithin(Camera camera, const Extent& extent) {
    const Projection view(camera);
    const double depth = std::max(view.seen(extent.centre).z, extent.radius / 4);
    // The focus was the old pivot's by default, and must not jump.
    if (camera.fStop && !camera.focusDistance) camera.focusDistance = pivotDistance(camera);
    camera.target = fromGlm(view.eye + depth * view.forward);
    return camera;
}

Camera inPerspective(Camera camera) {
    if (!camera.orthographicHeight) return camera;
    const double distance =
        *camera.orthographicHeight / (2 * std::tan(glm::radians(camera.fovDegrees) / 2));
    if (camera.nearPlane > 0)  // the plane stays where it is
        camera.nearPlane = std::max(camera.nearPlane + distance - pivotDistance(camera), 0.0);
    camera.eye = fromGlm(toGlm(camera.target) - distance * Projection(camera).forward);
    camera.orthographicHeight.reset();
    return camera;
}

Camera inParallel(Camera camera) {
    camera.orthographicHeight = heightAtPivot(camera);
    camera.fStop.reset();
    camera.intrinsics.reset();
    camera.distortion = {};
    return camera;
}

Camera lookingFrom(Camera camera, const glm::dvec3& side) {
    camera.eye = fromGlm(toGlm(camera.target) + pivotDistance(camera) * side);
    camera.up = side.y == 0 ? Vector3{0, 1, 0} : Vector3{0, 0, -side.y};
    return camera;
}

double pivotDistance(const Camera& camera) {
    return glm::distance(toGlm(camera.eye), toGlm(camera.target));
}

bool sameView(const Camera& a, const Camera& b) {
    return a.eye == b.eye && a.target == b.target && a.up == b.up && a.fovDegrees == b.fovDegrees &&
           a.orthographicHeight == b.orthographicHeight && a.intrinsics == b.intrinsics &&
           a.distortion == b.distortion;
}

}  // namespace raypool::viewer
