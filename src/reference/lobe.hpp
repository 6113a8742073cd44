#pragma once

#include <optional>
#include <variant>

#include "reference/glass.hpp"
#include "reference/microfacet.hpp"

// The terms of a material, each seen from one direction `v` and each in its own frame, where the
// normal is +Z. All have the three functions of SolidGlass.
namespace raypool::reference {

struct DiffuseLobe {
    Rgb evaluate(const glm::dvec3& l) const { return Rgb(pdf(l)); }
    std::optional<glm::dvec3> sample(Random& random) const;
    double pdf(const glm::dvec3& l) const { return std::max(l.z, 0.0) / pi; }
};

// (headOn (1 − S) + grazing S) D V
struct SpecularLobe {
    Ggx ggx;
    glm::dvec3 v;
    Rgb headOn;
    Rgb grazing;

    Rgb evaluate(const glm::dvec3& l) const;
    std::optional<glm::dvec3> sample(Random& random) const;
    double pdf(const glm::dvec3& l) const;
};

struct SheenLobe {
    double roughness;
    glm::dvec3 v;

    Rgb evaluate(const glm::dvec3& l) const;
    std::optional<glm::dvec3> sample(Random& random) const;
    double pdf(const glm::dvec3& l) const { return l.z > 0 ? 1 / (2 * pi) : 0; }
};

using LobeShape = std::variant<DiffuseLobe, SpecularLobe, SheenLobe, SolidGlass>;

}  // namespace raypool::reference
