#pragma once

#include <optional>

#include "reference/material_inputs.hpp"
#include "reference/microfacet.hpp"

namespace raypool::reference {

// "Solid glass" in docs/light.md, seen from `v`. Vectors are of unit length, in the lobe's frame.
class SolidGlass {
public:
    // `film` is J. `random` serves to estimate E.
    SolidGlass(const MaterialInputs& inputs, const Rgb& film, const glm::dvec3& v, Random& random);

    // f(v, l) |l·n|
    Rgb evaluate(const glm::dvec3& l) const;

    // Gives nothing if the direction falls on the wrong side of the horizon.
    std::optional<glm::dvec3> sample(Random& random) const;

    // The density of sample(), per solid angle.
    double pdf(const glm::dvec3& l) const;

    // What a punctual light's shadow ray keeps: "Through glass" in docs/light.md.
    Rgb straightOn() const;

private:
    struct Fresnel {
        Rgb reflected;  // F
        Rgb withheld;   // F'
    };

    Fresnel fresnel(double vh) const { return fresnel(vh, e_); }
    Fresnel fresnel(double vh, double e) const;

    // The facet that sends `v` to `l`, if one does.
    std::optional<glm::dvec3> facetFor(const glm::dvec3& l) const;

    // dh / dl
    double jacobian(const glm::dvec3& h, const glm::dvec3& l) const;

    Ggx ggx_;
    glm::dvec3 v_;
    double e_;
    double specular_;
    Rgb specularColor_;
    double iridescence_;
    Rgb film_;
    Rgb tint_;
    Rgb albedo_;
};

}  // namespace raypool::reference
