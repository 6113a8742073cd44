#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "api/live.hpp"
#include "raypool/camera.hpp"
#include "raypool/objects.hpp"

namespace raypool::viewer {

glm::dvec3 toGlm(const Vector3& v);
Vector3 fromGlm(const glm::dvec3& v);
glm::dmat4 toGlm(const Transform& transform);
Transform fromGlm(const glm::dmat4& matrix);

struct Sightline {
    glm::dvec3 origin;
    glm::dvec3 direction;  // of unit length
};

// Between the world and a camera's picture. A place on the picture is in heights of it, from its
// centre, with +y up.
struct Projection {
    explicit Projection(const Camera& camera);

    // To the right, up and ahead of the eye.
    glm::dvec3 seen(const glm::dvec3& point) const;
    std::optional<glm::dvec2> placeOfSeen(const glm::dvec3& seenPoint) const;

    // Nothing for a point behind the camera or past its lens's reach.
    std::optional<glm::dvec2> placeOf(const glm::dvec3& point) const;

    // It starts on the near plane.
    Sightline through(const glm::dvec2& place) const;
    glm::dvec3 directionTo(const glm::dvec3& point) const;

    // How much of the world the picture's height spans, so far ahead or at a point.
    double heightAt(double depth) const { return heightAtEye + depth * heightPerDepth; }
    double heightAt(const glm::dvec3& point) const { return heightAt(seen(point).z); }

    glm::dvec3 eye;
    glm::dvec3 forward;
    glm::dvec3 right;
    glm::dvec3 up;
    double heightAtEye;              // 0 in perspective
    double heightPerDepth;           // 0 if it is orthographic
    std::optional<live::Lens> lens;  // of a camera that is calibrated or distorts
    double nearPlane;
    bool isFisheye;     // which makes that plane a sphere
    double leastDepth;  // that has a place
};

}  // namespace raypool::viewer
