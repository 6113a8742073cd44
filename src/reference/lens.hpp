#pragma once

#include <optional>

#include "raypool/camera.hpp"
#include "reference/vectors.hpp"

namespace raypool::reference {

// Undoes OpenCV's distortion: "Calibration" in docs/light.md.
class Lens {
public:
    explicit Lens(const Distortion& distortion);

    // The unit direction, in the axes r, u and −f, that the lens shows at (x', y'). There is none
    // beyond its reach.
    std::optional<glm::dvec3> directionAt(const glm::dvec2& distorted) const;

private:
    // How far from the axis the radial terms alone show a ray at `angle` to it.
    double radiusAt(double angle) const;
    double findReach() const;

    // The inverse of radiusAt, or the reach if no angle has that radius.
    double angleAt(double radius) const;

    glm::dvec2 distort(const glm::dvec2& ideal) const;
    std::optional<glm::dvec2> undistort(const glm::dvec2& distorted, glm::dvec2 guess) const;

    Distortion k_;
    double reach_;  // the widest angle from the axis, if there is distortion
};

}  // namespace raypool::reference
