#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "pack/projection.hpp"
#include "reference/lens.hpp"

namespace raypool::api {

// One that stands at the origin, so that its world has OpenCV's axes.
Camera atOrigin(Camera camera);

// Between directions and the picture of a camera in perspective, through all of its calibration. A
// direction is to the right, up and ahead. A place is in heights of the picture, from its centre,
// with +y up. Past the lens's reach there is neither.
class Lens {
public:
    explicit Lens(const Camera& camera);

    std::optional<glm::dvec2> placeOf(const glm::dvec3& direction) const;
    std::optional<glm::dvec3> directionAt(const glm::dvec2& place) const;

private:
    pack::Projection projection_;
    reference::Lens inverse_;
};

}  // namespace raypool::api
