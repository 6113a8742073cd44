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

glm::dmat3 axesOf(const Camera& camera) {
    const glm::dvec3 forward = glm::normalize(toGlm(camera.target) - toGlm(camera.eye));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, toGlm(camera.up)));
    return {right, glm::cross(right, forward), -forward};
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

CameraRays::CameraRays(const Camera& camera, const glm::dvec2& size, const glm::dvec3& anchor)
    : camera_(camera),
      size_(size),
      eye_(toGlm(camera.eye) - anchor),
      axes_(axesOf(camera)),
      lens_(camera.distortion) {}

std::optional<Ray> CameraRays::through(const glm::dvec2& place, const glm::dvec2& aperture) const {
    const std::optional<Ray> ray = localRay(place, aperture);
    if (!ray) return std::nullopt;
    const double start = camera_.nearPlane / (camera_.distortion.fisheye ? 1 : -ray->direction.z);
    return Ray{eye_ + axes_ * (ray->origin + start * ray->direction), axes_ * ray->direction};
}

glm::dvec2 CameraRays::centred(const glm::dvec2& place) const {
    return glm::dvec2(2 * place.x - size_.x, size_.y - 2 * place.y) / size_.y;
}

glm::dvec2 CameraRays::distorted(const glm::dvec2& place) const {
    if (!camera_.intrinsics) return tanHalfFov() * centred(place) * glm::dvec2(1, -1);
    const Intrinsics& matrix = *camera_.intrinsics;
    const double k = matrix.height / size_.y;
    const double column = k * (place.x - size_.x / 2) + matrix.width / 2.0 - 0.5;
    const double y = (k * place.y - 0.5 - matrix.cy) / matrix.fy;
    return {(column - matrix.cx - matrix.skew * y) / matrix.fx, y};
}

double CameraRays::tanHalfFov() const {
    return camera_.intrinsics ? camera_.intrinsics->height / (2 * camera_.intrinsics->fy)
                              : std::tan(glm::radians(camera_.fovDegrees) / 2);
}

std::optional<Ray> CameraRays::localRay(const glm::dvec2& place, const glm::dvec2& aperture) const {
    if (camera_.orthographicHeight) {
        return Ray{glm::dvec3(*camera_.orthographicHeight / 2 * centred(place), 0), {0, 0, -1}};
    }
    const std::optional<glm::dvec3> direction = lens_.directionAt(distorted(place));
    if (!direction) return std::nullopt;
    if (!camera_.fStop || camera_.distortion.fisheye) return Ray{glm::dvec3(0), *direction};

    const double focalLength = kSensorHeight / 2 / tanHalfFov();
    const glm::dvec3 origin(focalLength / (2 * *camera_.fStop) * aperture, 0);
    const double focus =
        camera_.focusDistance.value_or(glm::distance(toGlm(camera_.eye), toGlm(camera_.target)));
    return Ray{origin, glm::normalize(focus / -direction->z * *direction - origin)};
}

}  // namespace raypool::reference
