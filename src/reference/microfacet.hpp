#pragma once

#include <glm/common.hpp>

#include "reference/random.hpp"
#include "reference/vectors.hpp"

namespace raypool::reference {

constexpr double kLeastAlpha = 1e-4;

// The microfacets of docs/light.md. Vectors are of unit length, in the lobe's frame; `v` and `h`
// are above its horizon.
struct Ggx {
    double alphaX;
    double alphaY;

    static Ggx fromRoughness(double roughness, double anisotropy = 0);

    double distribution(const glm::dvec3& h) const;
    double visibility(const glm::dvec3& v, const glm::dvec3& l) const;

    // Maps the unit square to the normals that `v` sees, in proportion to how much it sees of each.
    glm::dvec3 visibleNormal(const glm::dvec3& v, const glm::dvec2& unit) const;

    // The density of visibleNormal(), per solid angle.
    double visibleDensity(const glm::dvec3& v, const glm::dvec3& h) const;

    // Of the facets that `v` sees, the share that `l` sees too.
    double unshadowed(const glm::dvec3& v, const glm::dvec3& l) const;

    // An unbiased estimate of the mean of `f(h)` over the normals that `v` sees, by a randomly
    // shifted Fibonacci lattice. Folding the second coordinate makes `f` periodic in it.
    auto meanOverVisible(const glm::dvec3& v, Random& random, const auto& f) const {
        const bool isNarrow = alphaX < 0.02 * v.z;  // so that hardly any facet is shadowed
        const int count = isNarrow ? 3 : 55;
        const int stride = isNarrow ? 2 : 34;
        const glm::dvec2 shift{random.uniform(), random.uniform()};
        decltype(f(v)) sum(0);
        for (int i = 0; i < count; ++i) {
            const glm::dvec2 node = glm::fract(shift + glm::dvec2(i * stride, i) / (1.0 * count));
            sum += f(visibleNormal(v, {node.x, std::abs(2 * node.y - 1)}));
        }
        return sum / (1.0 * count);
    }
};

double schlickWeight(double vh);

// The lobe's albedo is F₀ a + F₉₀ b.
struct LobeAlbedo {
    double a = 0;
    double b = 0;
};

// An isotropic lobe's is read from a table, within 0.1% of a + b. An anisotropic one's is estimated
// so closely that dividing by it has a bias below 0.1%. Any thread may call it.
LobeAlbedo lobeAlbedo(const Ggx& ggx, const glm::dvec3& v, Random& random);

}  // namespace raypool::reference
