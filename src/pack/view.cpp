#include "pack/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat2x3.hpp>
#include <glm/trigonometric.hpp>

namespace raypool::pack {
namespace {

// Earlier bounces carry most of a picture's light, and are not worth the noise.
constexpr uint32_t kFirstRouletteBounce = 3;

constexpr double kHalfSensorHeight = 0.012;

// Takes the picture's point (s, t, 1) to OpenCV's normalised x' and y'.
glm::dmat2x3 normalisedFromPoint(const Camera& camera) {
    if (camera.orthographicHeight) return glm::dmat2x3(0.0);
    if (!camera.intrinsics) {
        const double spread = std::tan(glm::radians(camera.fovDegrees) / 2);
        return {{spread, 0, 0}, {0, -spread, 0}};
    }
    const Intrinsics& k = *camera.intrinsics;
    const double half = 0.5 * k.height;
    const glm::dvec3 y = glm::dvec3(0, -half, half - 0.5 - k.cy) / k.fy;
    return {(glm::dvec3(half, 0, 0.5 * k.width - 0.5 - k.cx) - k.skew * y) / k.fx, y};
}

// The radius up to which the distorted one rises. Past it, the polynomial describes no real lens.
float reachOf(const interop::LensDistortion& lens) {
    constexpr int kSteps = 4096;
    const glm::dvec4 n = lens.numerator;
    const glm::dvec3 d = lens.denominator;
    double reach = 0;
    double seen = 0;
    for (int step = 1; step <= kSteps; ++step) {
        const double angle = glm::radians(lens.isFisheye ? 180.0 : 89.0) * step / kSteps;
        const double r = lens.isFisheye ? angle : std::tan(angle);
        const double q = r * r;
        const double next = r * (1 + q * (n.x + q * (n.y + q * (n.z + q * n.w)))) /
                            (1 + q * (d.x + q * (d.y + q * d.z)));
        if (!(next > seen)) break;
        reach = r;
        seen = next;
    }
    return static_cast<float>(reach);
}

interop::LensDistortion packDistortion(const Distortion& d) {
    interop::LensDistortion lens{.numerator = {d.k1, d.k2, d.k3, d.fisheye ? d.k4 : 0},
                                 .isFisheye = d.fisheye};
    if (!d.fisheye) {
        lens.denominator = {d.k4, d.k5, d.k6};
        lens.tangential = {d.p1, d.p2};
    }
    lens.reach = std::max(reachOf(lens), 1e-20f);
    return lens;
}

}  // namespace

bool isDistorted(const Camera& camera) {
    return !camera.orthographicHeight && camera.distortion != Distortion{};
}

interop::View packView(const Camera& camera, uint32_t seed, const glm::dvec3& centre) {
    const glm::dvec3 eye = glm::make_vec3(camera.eye.data());
    const glm::dvec3 toTarget = glm::make_vec3(camera.target.data()) - eye;
    const glm::dvec3 forward = glm::normalize(toTarget);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up.data())));
    const glm::dvec3 up = glm::cross(right, forward);
    const double shift = camera.orthographicHeight.value_or(0) / 2;
    const glm::dmat2x3 fromPoint = normalisedFromPoint(camera);
    const double spread = -fromPoint[1].y;
    const bool hasAperture = camera.fStop && spread > 0 && !camera.distortion.fisheye;
    const double lensRadius = hasAperture ? kHalfSensorHeight / spread / (2 * *camera.fStop) : 0;
    return {
        .eye = eye - centre,
        .eyeRight = shift * right,
        .eyeUp = shift * up,
        .forward = forward,
        .right = right,
        .up = up,
        .xFromPoint = fromPoint[0],
        .yFromPoint = fromPoint[1],
        .lensRight = lensRadius * right,
        .lensUp = lensRadius * up,
        .inverseFocus = static_cast<float>(
            hasAperture ? 1 / camera.focusDistance.value_or(glm::length(toTarget)) : 0),
        .nearPlane = static_cast<float>(camera.nearPlane),
        .distortion =
            isDistorted(camera) ? packDistortion(camera.distortion) : interop::LensDistortion{},
        .seed = seed,
    };
}

interop::Transport packTransport(const RenderSettings& settings, float sceneRadius,
                                 float groundHeight) {
    return {
        .bounces = settings.bounces,
        .rouletteFromBounce = settings.roulette ? kFirstRouletteBounce : ~0u,
        .lightSamplingOnly = settings.sampling == Sampling::Light,
        .sceneRadius = sceneRadius,
        .groundHeight = groundHeight,
        .transparent = settings.transparent,
        .floorColor = settings.floor ? glm::make_vec3(settings.floor->data()) : glm::vec3(0.0f),
        .floorRoughness = settings.floorRoughness,
        .floorMetallic = settings.floorMetallic,
        .groundReflection = settings.groundReflection,
    };
}

}  // namespace raypool::pack
