#pragma once

#include <optional>

#include "reference/random.hpp"
#include "reference/vectors.hpp"
#include "scene/world.hpp"

namespace raypool::reference {

// What a spot's cone passes of the light that arrives from `direction`; 1 for any other light.
double coneFalloff(const scene::PunctualLight& lamp, const glm::dvec3& direction);

double rangeFalloff(const scene::PunctualLight& lamp, double distance);

// "Lights with a size" in docs/light.md: a sphere, a sun's disc or a hidden area light, as seen
// from one point. Directions are of unit length, and point towards the light.
class SizedLight {
public:
    // `lamp` must have a size, and outlive this. `viewer` is relative to `anchor`.
    SizedLight(const scene::PunctualLight& lamp, const glm::dvec3& anchor,
               const glm::dvec3& viewer);

    // How far a ray goes to meet it, if it does. A sun is infinitely far.
    std::optional<double> distanceAlong(const glm::dvec3& direction) const;

    // What such a ray finds, before the range dims it.
    Rgb radiance(const glm::dvec3& direction) const;

    // What its range leaves of that.
    double window() const { return rangeFalloff(lamp_, glm::length(toCentre_)); }

    glm::dvec3 sample(Random& random) const;

    // The density of sample() per solid angle, for a direction that meets the light.
    double pdf(const glm::dvec3& direction) const;

private:
    bool isSun() const { return lamp_.kind == scene::LightKind::Directional; }
    bool isArea() const { return lamp_.kind == scene::LightKind::Area; }
    glm::dvec3 normal() const { return glm::normalize(glm::dvec3(lamp_.direction)); }

    const scene::PunctualLight& lamp_;
    glm::dvec3 toCentre_;
    double size_ = 0;       // a sphere's radius, or the sine of half a sun's angle
    double capHeight_ = 2;  // 1 − cos of the angle from the middle of either to its rim
};

}  // namespace raypool::reference
