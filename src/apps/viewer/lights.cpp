#include "apps/viewer/lights.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "apps/viewer/navigation.hpp"
#include "raypool/placing.hpp"

namespace raypool::viewer {
namespace {

constexpr float kKeyLux = 2;  // at the target, for an exposure of 0
constexpr double kShareOfRoom = 0.8;

double throwOf(const Light& light) {
    return glm::distance(toGlm(light.position), toGlm(light.target));
}

// At the target, for an intensity of 1.
double luxPerIntensity(const Light& light) {
    if (light.type == LightType::Sun) return 1;
    const double area = light.type == LightType::Area ? light.size.width * light.size.height : 1;
    return area / (throwOf(light) * throwOf(light));
}

std::optional<SceneHit> firstHit(const Scene& scene, const SceneRay& ray, bool asCamera) {
    return castRays(scene, {&ray, 1}, {.asCamera = asCamera}).at(0);
}

}  // namespace

Light keyLight(LightType type, const Scene& scene, const Camera& camera, float exposureStops) {
    const Projection view(camera);
    const Sightline sight = view.through({0, 0});
    const auto seen = firstHit(scene, {fromGlm(sight.origin), fromGlm(sight.direction)}, true);
    const glm::dvec3 target = toGlm(seen ? seen->position : camera.target);
    const glm::dvec3 side = glm::normalize(0.8 * (view.up - view.right) - view.forward);
    double distance = 1.5 * view.heightAt(target);
    // The search starts halfway, so that the subject's own parts are not taken for a wall.
    const SceneRay outward{fromGlm(target + distance / 2 * side), fromGlm(side), distance / 2};
    if (const auto wall = firstHit(scene, outward, false))
        distance = distance / 2 + kShareOfRoom * wall->distance;

    const Light sun{.type = LightType::Sun,
                    .position = fromGlm(target + distance * side),
                    .target = fromGlm(target),
                    .intensity = kKeyLux * std::exp2(-exposureStops),
                    .size = distance / 2,
                    .radius = distance / 20,
                    .angleDegrees = 2,
                    .innerConeDegrees = 15,
                    .outerConeDegrees = 25};
    return asType(sun, type);
}

glm::dmat3 axesOf(const Light& light) {
    if (throwOf(light) == 0) return glm::dmat3(1.0);
    const glm::dvec3 back = glm::normalize(toGlm(light.position) - toGlm(light.target));
    glm::dvec3 across = glm::cross(toGlm(light.up), back);
    if (glm::length(across) < 1e-9) across = glm::cross({back.y, back.z, -back.x}, back);
    across = glm::normalize(across);
    return {across, glm::cross(back, across), back};
}

Light transformed(Light light, const glm::dmat4& motion, bool isAtTarget) {
    const auto moved = [&](const Vector3& point) {
        return fromGlm(glm::dvec3(motion * glm::dvec4(toGlm(point), 1)));
    };
    const glm::dmat3 linear(motion);
    if (linear == glm::dmat3(1.0)) {
        Vector3& held = isAtTarget ? light.target : light.position;
        held = moved(held);
        return light;
    }
    const glm::dmat3 axes = linear * axesOf(light);
    if (std::abs(glm::determinant(linear) - 1) < 1e-9) {
        light.position = moved(light.position);
        light.target = moved(light.target);
        light.up = fromGlm(axes[1]);
        return light;
    }
    const double across = std::sqrt(glm::length(axes[0]) * glm::length(axes[1]));
    light.size.width *= glm::length(axes[0]);
    light.size.height *= glm::length(axes[1]);
    light.radius *= across;
    light.angleDegrees = std::min(light.angleDegrees * across, 180.0);
    return light;
}

Light asType(Light light, LightType type) {
    if (throwOf(light) == 0) light.target[1] -= 1;  // a point light needed none
    const double lux = light.intensity * luxPerIntensity(light);
    light.type = type;
    light.intensity = static_cast<float>(lux / luxPerIntensity(light));
    return light;
}

}  // namespace raypool::viewer
