#include "reference/camera_rays.hpp"

#include <glm/trigonometric.hpp>

namespace raypool::reference {
namespace {

constexpr double kGaussianSigma = 0.4;
constexpr double kGaussianRadius = 1.5;
constexpr double kSensorHeight = 0.024;

glm::dvec3 toGlm(const Vector3& v) {
    return {v[0], v[1], v[2]};
}

glm::dvec2 sampleCentredSquare(Random& random) {
    return {random.uniform() - 0.5, random.uniform() - 0.5};
}

}  // namespace

glm::dvec2 sampleFilter(PixelFilter filter, Random& random) {
    if (filter == PixelFilter::Box) return sampleCentredSquare(random);
    // Rejection sampling, which keeps about one try in nine.
    while (true) {
        const glm::dvec2 offset = 2 * kGaussianRadius * sampleCentredSquare(random);
        const double radius = glm::length(offset);
        const double sigmas = radius / kGaussianSigma;
        if (radius < kGaussianRadius && random.uniform() < std::exp(-sigmas * sigmas / 2)) {
            return offset;
        }
    }
}

glm::dvec2 sampleDisc(Random& random) {
    while (true) {
        const glm::dvec2 point = 2.0 * sampleCentredSquare(random);
        if (glm::dot(point, point) < 1) return point;
    }
}

glm::dmat3 cameraAxes(const Camera& camera) {
    const glm::dvec3 forward = glm::normalize(toGlm(camera.target) - toGlm(camera.eye));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, toGlm(camera.up)));
    return {right, glm::cross(right, forward), -forward};
}

Ray cameraRay(const Camera& camera, const glm::dvec2& size, const glm::dvec2& place,
              const glm::dvec2& lens) {
    const glm::dvec3 eye = toGlm(camera.eye);
    const glm::dmat3 axes = cameraAxes(camera);
    const glm::dvec3 aside =
        axes * glm::dvec3(2 * place.x - size.x, size.y - 2 * place.y, 0) / size.y;
    if (camera.orthographicHeight) return {eye + *camera.orthographicHeight / 2 * aside, -axes[2]};

    const double tanHalfFov = std::tan(glm::radians(camera.fovDegrees) / 2);
    const glm::dvec3 direction = tanHalfFov * aside - axes[2];
    if (!camera.fStop) return {eye, glm::normalize(direction)};

    const double focalLength = kSensorHeight / 2 / tanHalfFov;
    const glm::dvec3 offset = focalLength / (2 * *camera.fStop) * (axes * glm::dvec3(lens, 0));
    const double focus = camera.focusDistance.value_or(glm::distance(eye, toGlm(camera.target)));
    return {eye + offset, glm::normalize(focus * direction - offset)};
}

}  // namespace raypool::reference
