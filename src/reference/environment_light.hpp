#pragma once

#include "raypool/settings.hpp"
#include "reference/distribution.hpp"
#include "reference/random.hpp"
#include "reference/vectors.hpp"

namespace raypool::reference {

// The environment as a light. Directions are unit vectors that point away from the scene.
class EnvironmentLight {
public:
    EnvironmentLight(Environment map, double strength, double rotationDegrees);

    Rgb radiance(const glm::dvec3& direction) const;

    bool isBlack() const { return !(texels_.total() > 0); }

    // Picks a texel by its power, then a direction uniformly within it. Needs !isBlack().
    glm::dvec3 sample(Random& random) const;

    // The density of sample(), per solid angle.
    double pdf(const glm::dvec3& direction) const;

private:
    glm::dvec2 uvOf(const glm::dvec3& direction) const;
    double heightOfRowTop(size_t row) const;
    double solidAngleOfTexel(size_t row) const;

    Environment map_;
    double strength_;
    double rotation_;  // in radians
    Distribution texels_;
};

}  // namespace raypool::reference
