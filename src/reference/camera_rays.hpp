#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "reference/geometry.hpp"
#include "reference/lens.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A sample's offset from its pixel's centre, in pixels.
glm::dvec2 sampleFilter(PixelFilter filter, Random& random);

// A uniform point of the unit disc.
glm::dvec2 sampleDisc(Random& random);

// A camera before a picture of one size. Its rays start relative to `anchor`.
class CameraRays {
public:
    CameraRays(const Camera& camera, const glm::dvec2& size, const glm::dvec3& anchor);

    // The ray through `place`, in pixels from the top left, unless the lens does not reach there.
    // `aperture` is a point of the unit disc, for a camera with an f-stop.
    std::optional<Ray> through(const glm::dvec2& place,
                               const glm::dvec2& aperture = glm::dvec2(0)) const;

    const glm::dvec3& eye() const { return eye_; }

    // The columns r, u and −f.
    const glm::dmat3& axes() const { return axes_; }

    double depthOf(const glm::dvec3& position) const { return glm::dot(eye_ - position, axes_[2]); }

private:
    // (s, t)
    glm::dvec2 centred(const glm::dvec2& place) const;

    // (x', y')
    glm::dvec2 distorted(const glm::dvec2& place) const;

    double tanHalfFov() const;

    // From the eye, in the camera's axes.
    std::optional<Ray> localRay(const glm::dvec2& place, const glm::dvec2& aperture) const;

    Camera camera_;
    glm::dvec2 size_;
    glm::dvec3 eye_;
    glm::dmat3 axes_;
    Lens lens_;
};

}  // namespace raypool::reference
