#pragma once

#include <optional>

#include "reference/random.hpp"
#include "reference/vectors.hpp"

namespace raypool::reference {

// A material's inputs at one point, with its textures multiplied in.
struct Finish {
    Rgb baseColor{1};
    double metallic = 0;
    double roughness = 1;
    double specular = 1;
    Rgb specularColor{1};
};

// The material of docs/light.md, seen from one direction. All vectors are of unit length, in world
// space, and point away from the surface.
class Bsdf {
public:
    Bsdf(const Finish& finish, const glm::dvec3& normal, const glm::dvec3& view);

    // f(v, l) (l·n), or zero below the normal's horizon.
    Rgb evaluate(const glm::dvec3& light) const;

    // Draws a cosine lobe, or mirrors the view in a half vector drawn from D (n·h). Gives nothing
    // if that falls below the horizon.
    std::optional<glm::dvec3> sample(Random& random) const;

    // The density of sample(), per solid angle.
    double pdf(const glm::dvec3& light) const;

private:
    glm::dvec3 normal_;
    glm::dvec3 view_;
    double nv_;
    double alpha_;
    // f = (headOn (1 - S) + grazing S) D V + diffuse / π
    Rgb headOn_{0};
    Rgb grazing_{0};
    Rgb diffuse_;
    double specularChance_ = 0;
};

}  // namespace raypool::reference
