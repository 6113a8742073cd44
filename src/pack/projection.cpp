#include "pack/projection.hpp"

#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "pack/view.hpp"

namespace raypool::pack {

Projection::Projection(const Camera& camera, const glm::uvec2& size)
    : eye_(glm::make_vec3(camera.eye.data())),
      size_(size),
      view_(packView(camera, 0, eye_)),
      orthographicHeight_(camera.orthographicHeight) {}

// OpenCV's x' and y': "Calibration" of docs/light.md.
std::optional<glm::dvec2> Projection::throughLens(const glm::dvec3& local) const {
    const interop::LensDistortion& lens = view_.distortion;
    const double aside = glm::length(glm::dvec2(local));
    if (local.z <= 0 && (!lens.isFisheye || aside == 0)) return std::nullopt;
    const double scale =
        lens.isFisheye && aside > 0 ? std::atan2(aside, local.z) / aside : 1 / local.z;
    const glm::dvec2 point = glm::dvec2(local) * scale;
    if (lens.reach == 0) return point;
    if (aside * scale > lens.reach) return std::nullopt;

    const double q = glm::dot(point, point);
    const glm::dvec4 powers = q * glm::dvec4(1, q, q * q, q * q * q);
    const double radial = (1 + glm::dot(glm::dvec4(lens.numerator), powers)) /
                          (1 + glm::dot(glm::dvec3(lens.denominator), glm::dvec3(powers)));
    const glm::dvec2 tilt(lens.tangential.y, lens.tangential.x);
    return (radial + 2 * glm::dot(tilt, point)) * point + q * tilt;
}

std::optional<glm::dvec2> Projection::pixelOf(const glm::dvec3& point) const {
    const glm::dvec3 local = (point - eye_) * glm::dmat3(view_.right, -view_.up, view_.forward);
    if (orthographicHeight_)
        return 0.5 * size_ + glm::dvec2(local) * size_.y / *orthographicHeight_;
    const std::optional<glm::dvec2> seen = throughLens(local);
    if (!seen) return std::nullopt;
    const double t = (seen->y - view_.yFromPoint.z) / view_.yFromPoint.y;
    const double s = (seen->x - view_.xFromPoint.z - t * view_.xFromPoint.y) / view_.xFromPoint.x;
    return 0.5 * (size_ + size_.y * glm::dvec2(s, -t));
}

glm::dvec2 Projection::normalisedAt(const glm::dvec2& pixel) const {
    const glm::dvec3 point((2.0 * pixel - size_) / size_.y * glm::dvec2(1, -1), 1);
    return {glm::dot(glm::dvec3(view_.xFromPoint), point),
            glm::dot(glm::dvec3(view_.yFromPoint), point)};
}

}  // namespace raypool::pack
