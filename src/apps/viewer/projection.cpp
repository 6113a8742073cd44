#include "apps/viewer/projection.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace raypool::viewer {

glm::dvec3 toGlm(const Vector3& v) {
    return {v[0], v[1], v[2]};
}

Vector3 fromGlm(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

glm::dmat4 toGlm(const Transform& transform) {
    glm::dmat4 matrix;
    for (int i = 0; i < 16; ++i) matrix[i % 4][i / 4] = transform.rows[i / 4][i % 4];
    return matrix;
}

// The last row is left exact, whatever rounding did to the matrix's.
Transform fromGlm(const glm::dmat4& matrix) {
    Transform transform;
    for (int i = 0; i < 12; ++i) transform.rows[i / 4][i % 4] = matrix[i % 4][i / 4];
    return transform;
}

Projection::Projection(const Camera& camera)
    : eye(toGlm(camera.eye)),
      forward(glm::normalize(toGlm(camera.target) - eye)),
      right(glm::normalize(glm::cross(forward, toGlm(camera.up)))),
      up(glm::cross(right, forward)),
      heightAtEye(camera.orthographicHeight.value_or(0)),
      heightPerDepth(heightAtEye > 0 ? 0 : 2 * std::tan(glm::radians(camera.fovDegrees) / 2)),
      nearPlane(camera.nearPlane),
      leastDepth(1e-4 * glm::distance(toGlm(camera.target), eye)) {
    if (const auto& k = camera.intrinsics) {
        heightPerDepth = k->height / k->fy;
        stretch.x = k->fx / k->fy;
        centre = glm::dvec2(k->cx + 0.5 - k->width / 2.0, k->height / 2.0 - k->cy - 0.5) /
                 (1.0 * k->height);
    }
}

glm::dvec3 Projection::seen(const glm::dvec3& point) const {
    const glm::dvec3 offset = point - eye;
    return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, forward)};
}

glm::dvec2 Projection::placeOfSeen(const glm::dvec3& seenPoint) const {
    return centre + stretch * glm::dvec2(seenPoint) / heightAt(seenPoint.z);
}

std::optional<glm::dvec2> Projection::placeOf(const glm::dvec3& point) const {
    const glm::dvec3 seenPoint = seen(point);
    return seenPoint.z >= leastDepth ? std::optional(placeOfSeen(seenPoint)) : std::nullopt;
}

Sightline Projection::through(const glm::dvec2& place) const {
    const glm::dvec2 offset = (place - centre) / stretch;
    const glm::dvec3 across = offset.x * right + offset.y * up;
    const glm::dvec3 perDepth = forward + heightPerDepth * across;
    return {eye + heightAtEye * across + nearPlane * perDepth, glm::normalize(perDepth)};
}

}  // namespace raypool::viewer
