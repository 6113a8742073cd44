#include "api/lens.hpp"

namespace raypool::api {

Camera atOrigin(Camera camera) {
    camera.eye = {0, 0, 0};
    camera.target = {0, 0, 1};
    camera.up = {0, -1, 0};
    return camera;
}

Lens::Lens(const Camera& camera)
    : projection_(atOrigin(camera), {1, 1}), inverse_(camera.distortion) {}

std::optional<glm::dvec2> Lens::placeOf(const glm::dvec3& direction) const {
    const auto pixel = projection_.pixelOf(direction * glm::dvec3(1, -1, 1));
    return pixel ? std::optional((*pixel - 0.5) * glm::dvec2(1, -1)) : std::nullopt;
}

std::optional<glm::dvec3> Lens::directionAt(const glm::dvec2& place) const {
    const auto found =
        inverse_.directionAt(projection_.normalisedAt(place * glm::dvec2(1, -1) + 0.5));
    return found ? std::optional(*found * glm::dvec3(1, 1, -1)) : std::nullopt;
}

}  // namespace raypool::api
