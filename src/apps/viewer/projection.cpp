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
      isFisheye(camera.distortion.fisheye),
      leastDepth(1e-4 * glm::distance(toGlm(camera.target), eye)) {
    if (const auto& k = camera.intrinsics) heightPerDepth = k->height / k->fy;
    if (camera.intrinsics || camera.distortion != Distortion{}) lens.emplace(camera);
}

glm::dvec3 Projection::seen(const glm::dvec3& point) const {
    const glm::dvec3 offset = point - eye;
    return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, forward)};
}

std::optional<glm::dvec2> Projection::placeOfSeen(const glm::dvec3& seenPoint) const {
    return lens ? lens->placeOf(seenPoint) : glm::dvec2(seenPoint) / heightAt(seenPoint.z);
}

std::optional<glm::dvec2> Projection::placeOf(const glm::dvec3& point) const {
    const glm::dvec3 seenPoint = seen(point);
    return seenPoint.z >= leastDepth ? placeOfSeen(seenPoint) : std::nullopt;
}

Sightline Projection::through(const glm::dvec2& place) const {
    // A drag may leave the lens's reach, and must go on somehow.
    if (const auto way = lens ? lens->directionAt(place) : std::nullopt) {
        const glm::dvec3 direction = way->x * right + way->y * up + way->z * forward;
        return {eye + direction * (isFisheye ? nearPlane : nearPlane / way->z), direction};
    }
    const glm::dvec3 across = place.x * right + place.y * up;
    const glm::dvec3 perDepth = forward + heightPerDepth * across;
    return {eye + heightAtEye * across + nearPlane * perDepth, glm::normalize(perDepth)};
}

glm::dvec3 Projection::directionTo(const glm::dvec3& point) const {
    return heightAtEye > 0 ? forward : glm::normalize(point - eye);
}

}  // namespace raypool::viewer
