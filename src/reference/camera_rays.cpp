#include "reference/camera_rays.hpp"

#include <glm/trigonometric.hpp>

namespace raypool::reference {
namespace {

constexpr double kGaussianSigma = 0.4;
constexpr double kGaussianRadius = 1.5;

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

Ray cameraRay(const Camera& camera, const glm::dvec2& size, const glm::dvec2& place) {
    const glm::dvec3 eye = toGlm(camera.eye);
    const glm::dvec3 forward = glm::normalize(toGlm(camera.target) - eye);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, toGlm(camera.up)));
    const glm::dvec3 up = glm::cross(right, forward);
    const glm::dvec3 aside =
        (2 * place.x - size.x) / size.y * right + (size.y - 2 * place.y) / size.y * up;
    if (camera.orthographicHeight) return {eye + *camera.orthographicHeight / 2 * aside, forward};
    return {eye, glm::normalize(forward + std::tan(glm::radians(camera.fovDegrees) / 2) * aside)};
}

}  // namespace raypool::reference
