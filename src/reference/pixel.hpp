#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

#include "reference/camera_rays.hpp"
#include "reference/shadow.hpp"
#include "reference/stage.hpp"
#include "scene/seen_point.hpp"

namespace raypool::reference {

// The sums of one pixel's samples: "Camera and film" in docs/light.md.
class Pixel {
public:
    // `centre` is in pixels from the top left.
    void addSample(Stage& stage, const CameraRays& camera, const glm::dvec2& centre);

    // Premultiplied.
    glm::dvec4 color() const;

    // The share of a background that shows.
    Rgb transmittance() const;

    Rgb baseColor() const { return baseColor_ / divisor(); }
    glm::dvec3 worldNormal() const { return normal_ / divisor(); }
    double roughness() const { return roughness_ / divisor(); }
    double metallic() const { return metallic_ / divisor(); }
    Rgb guideAlbedo() const { return guideAlbedo_ / divisor(); }
    glm::dvec3 guideNormal() const { return guideNormal_ / divisor(); }
    uint32_t finiteSamples() const { return finiteSamples_; }
    uint64_t rays() const { return rays_; }

private:
    double divisor() const { return std::max(finiteSamples_, 1u); }
    double groundLit() const;

    struct Sums {
        Rgb light{0};
        Rgb background{0};
    };

    Sums plain_;
    Sums onGround_;  // what the ground's shadow dims
    GroundLight groundLight_;
    Rgb baseColor_{0};
    glm::dvec3 normal_{0};
    double roughness_ = 0;
    double metallic_ = 0;
    Rgb guideAlbedo_{0};
    glm::dvec3 guideNormal_{0};
    uint32_t finiteSamples_ = 0;
    uint64_t rays_ = 0;
};

// The AOVs that are never averaged. All are 0 where nothing is hit.
struct Label {
    double depth = 0;
    uint32_t object = 0;
    uint32_t material = 0;
    scene::SeenPoint point;
};

Label traceLabel(Stage& stage, const CameraRays& camera, const glm::dvec2& centre);

}  // namespace raypool::reference
