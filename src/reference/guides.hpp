#pragma once

#include "reference/geometry.hpp"

namespace raypool::reference {

// What one path gives the denoiser: "Guides" in docs/light.md.
class Guides {
public:
    // `view` points back along the path.
    void meet(const Geometry& geometry, const Point& point, const glm::dvec3& view);
    void meetEnvironmentMap(const Rgb& radiance);
    void stop() { isSeeking_ = false; }

    Rgb albedo() const { return firstAlbedo_ + share_ * (albedo_ - firstAlbedo_); }
    glm::dvec3 normal() const { return firstNormal_ + share_ * (normal_ - firstNormal_); }

private:
    bool isSeeking_ = true;
    bool isFirst_ = true;
    double share_ = 0;  // of what lies beyond the first surface
    Rgb firstAlbedo_{0};
    glm::dvec3 firstNormal_{0};
    Rgb albedo_{1};
    glm::dvec3 normal_{0};
};

}  // namespace raypool::reference
