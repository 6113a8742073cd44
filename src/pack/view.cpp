#include "pack/view.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

namespace raypool::pack {
namespace {

// Earlier bounces carry most of a picture's light, and are not worth the noise.
constexpr uint32_t kFirstRouletteBounce = 3;

constexpr double kHalfSensorHeight = 0.012;

}  // namespace

interop::View packView(const Camera& camera, const RenderSettings& settings,
                       const glm::dvec3& centre) {
    const glm::dvec3 eye = glm::make_vec3(camera.eye.data());
    const glm::dvec3 toTarget = glm::make_vec3(camera.target.data()) - eye;
    const glm::dvec3 forward = glm::normalize(toTarget);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up.data())));
    const glm::dvec3 up = glm::cross(right, forward);
    const double shift = camera.orthographicHeight.value_or(0) / 2;
    const double spread =
        camera.orthographicHeight ? 0 : std::tan(glm::radians(camera.fovDegrees) / 2);
    const double lensRadius =
        camera.fStop && spread > 0 ? kHalfSensorHeight / spread / (2 * *camera.fStop) : 0;
    return {
        .eye = eye - centre,
        .eyeRight = shift * right,
        .eyeUp = shift * up,
        .forward = forward,
        .right = spread * right,
        .up = spread * up,
        .lensRight = lensRadius * right,
        .lensUp = lensRadius * up,
        .inverseFocus = static_cast<float>(
            lensRadius == 0 ? 0 : 1 / camera.focusDistance.value_or(glm::length(toTarget))),
        .gaussianFilter = settings.filter == PixelFilter::Gaussian,
        .size = {settings.width, settings.height},
    };
}

interop::Transport packTransport(const RenderSettings& settings, const Extent& extent) {
    return {
        .bounces = settings.bounces,
        .rouletteFromBounce = settings.roulette ? kFirstRouletteBounce : ~0u,
        .seed = settings.seed,
        .lightSamplingOnly = settings.sampling == Sampling::Light,
        .sceneRadius = extent.radius,
        .groundHeight = extent.groundHeight,
        .transparent = settings.transparent,
    };
}

}  // namespace raypool::pack
