#include "api/checks.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <string_view>

#include "api/settings/table.hpp"
#include "core/limits.hpp"
#include "image/pixels.hpp"
#include "raypool/error.hpp"

namespace raypool::api {
namespace {

// Nearer to the view than this, in radians, rounding would decide which way is up.
constexpr double kLeastUpAngle = 1e-6;

void refuseUnless(bool holds, const char* fault) {
    if (!holds) throw Error(ErrorCode::InvalidArgument, fault);
}

void checkLength(std::string_view what, double value) {
    checkRange(what, value, std::numeric_limits<float>::min(), limits::kCameraCoordinate);
}

void checkFov(double degrees) {
    checkRange("the field of view", degrees, limits::kLeastFovDegrees, limits::kFovDegrees);
}

glm::dvec3 checkedVector(std::string_view what, const Vector3& v) {
    for (const double value : v) {
        checkRange(what, value, -limits::kCameraCoordinate, limits::kCameraCoordinate);
    }
    return {v[0], v[1], v[2]};
}

void checkIntrinsics(const Intrinsics& k) {
    constexpr double kMost = 1e9;
    checkRange("the width of the camera's intrinsics", k.width, 1, kMost);
    checkRange("the height of the camera's intrinsics", k.height, 1, kMost);
    for (const double f : {k.fx, k.fy})
        checkRange("a focal length of the camera", f, 1e-7 * k.height, kMost);
    for (const double c : {k.cx, k.cy})
        checkRange("a coordinate of the camera's principal point", c, -kMost, kMost);
    checkRange("the camera's skew", k.skew, -kMost, kMost);
}

void checkDistortion(const Distortion& d) {
    for (const double k : {d.k1, d.k2, d.p1, d.p2, d.k3, d.k4, d.k5, d.k6})
        checkRange("a coefficient of the camera's distortion", k, -1e9, 1e9);
    refuseUnless(!d.fisheye || (d.p1 == 0 && d.p2 == 0 && d.k5 == 0 && d.k6 == 0),
                 "a fisheye's distortion has only k1 to k4");
}

}  // namespace

void checkRange(std::string_view what, double value, double lowest, double highest) {
    if (value >= lowest && value <= highest) return;
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("{} is {:.10g}, but must be from {:.10g} to {:.10g}", what, value,
                            lowest, highest));
}

void checkAngle(std::string_view what, double degrees) {
    checkRange(what, degrees, -limits::kAngleDegrees, limits::kAngleDegrees);
}

void checkOrbit(const Orbit& orbit, double aspectRatio) {
    checkAngle("the orbit's azimuth", orbit.azimuthDegrees);
    checkRange("the orbit's elevation", orbit.elevationDegrees, -90, 90);
    if (orbit.distance) checkLength("the orbit's distance", *orbit.distance);
    checkFov(orbit.fovDegrees);
    checkRange("the aspect ratio", aspectRatio, 1.0 / limits::kPictureSide, limits::kPictureSide);
}

void checkCamera(const Camera& camera) {
    const glm::dvec3 eye = checkedVector("a coordinate of the camera's eye", camera.eye);
    const glm::dvec3 target = checkedVector("a coordinate of the camera's target", camera.target);
    const glm::dvec3 up = checkedVector("a coordinate of the camera's up", camera.up);
    refuseUnless(glm::length(target - eye) > 0, "the camera's eye and target are the same point");
    refuseUnless(glm::length(up) > 0, "the camera's up is zero");
    const glm::dvec3 right = glm::cross(glm::normalize(target - eye), glm::normalize(up));
    refuseUnless(glm::length(right) >= kLeastUpAngle,
                 "the camera's up lies along its view; give another up, such as 0,0,-1");
    if (camera.orthographicHeight) {
        checkLength("the camera's orthographic height", *camera.orthographicHeight);
        refuseUnless(!camera.intrinsics && camera.distortion == Distortion{},
                     "an orthographic camera has neither intrinsics nor distortion");
    } else if (camera.intrinsics) {
        checkIntrinsics(*camera.intrinsics);
    } else {
        checkFov(camera.fovDegrees);
    }
    checkDistortion(camera.distortion);
    checkRange("the camera's near plane", camera.nearPlane, 0, limits::kCameraCoordinate);
    if (camera.fStop) checkRange("the f-stop", *camera.fStop, limits::kLeastFStop, limits::kFStop);
    if (camera.focusDistance) checkLength("the distance of focus", *camera.focusDistance);
}

void checkSettings(const RenderSettings& settings) {
    refuseUnless(settings.width > 0 || settings.height > 0, "‹size›: the picture has no pixels");
    checkRanges({.settings = settings});
}

RenderSettings withOneFloor(RenderSettings settings) {
    if (settings.floor) settings.groundReflection = 0;
    settings.ground = !settings.floor && (settings.ground || settings.groundReflection > 0);
    return settings;
}

void checkEnvironment(const Image& map) {
    image::checkPixels(map);
    for (size_t i = 0; i < map.rgba.size(); ++i) {
        if (i % 4 != 3) checkRange("a value of the environment", map.rgba[i], 0, limits::kRadiance);
    }
}

void checkSampleRange(uint64_t first, uint64_t count) {
    checkRange("the first sample plus the number of samples", static_cast<double>(first + count), 0,
               limits::kSamples);
}

}  // namespace raypool::api
