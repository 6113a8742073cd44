#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "interop/frame.h"
#include "raypool/camera.hpp"

namespace raypool::pack {

// The way back along a camera's rays: from a point of the world to its place in the picture.
class Projection {
public:
    Projection(const Camera& camera, const glm::uvec2& size);

    // In pixels from the top left corner, perhaps outside the picture. A point that is behind the
    // camera or past the lens's reach has none.
    std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;

    // OpenCV's distorted x' and y' there, for a camera in perspective.
    glm::dvec2 normalisedAt(const glm::dvec2& pixel) const;

private:
    std::optional<glm::dvec2> throughLens(const glm::dvec3& local) const;

    glm::dvec3 eye_;
    glm::dvec2 size_;
    interop::View view_;
    std::optional<double> orthographicHeight_;
};

}  // namespace raypool::pack
