#pragma once

#include <optional>
#include <vector>

#include "reference/finish.hpp"
#include "reference/lobe.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// The material of docs/light.md, seen from one direction, as a sum of lobes. All vectors are of
// unit length, in world space, and point away from the surface.
class Bsdf {
public:
    // `random` serves to estimate the albedos that no table holds.
    Bsdf(const Finish& finish, const Orientation& orientation, const glm::dvec3& view,
         Random& random);

    // f(v, l) |l·n| of the lobes for which `light` is above their normal's horizon, or below it.
    Rgb reflected(const glm::dvec3& light) const { return sumLobes(light, true); }
    Rgb transmitted(const glm::dvec3& light) const { return sumLobes(light, false); }

    // The one of those two that the geometric normal allows.
    Rgb evaluate(const glm::dvec3& light) const {
        return sumLobes(light, glm::dot(light, side_) > 0);
    }

    // Picks a lobe by its albedo, and draws from it. A draw may fail.
    std::optional<glm::dvec3> sample(Random& random) const;

    // The density of sample(), per solid angle.
    double pdf(const glm::dvec3& light) const;

    // A pane's τ, which is no part of the functions above. It is zero for all else.
    const Rgb& passed() const { return passed_; }

    // Roughly the share of light that the lobes scatter. It is zero only if they scatter none.
    double albedo() const { return albedo_; }

private:
    struct Lobe {
        LobeShape shape;
        glm::dmat3 worldFromLobe;
        Rgb scale;
        double albedo;
    };

    // Each adds a layer that gets `share` of the light. The first two return the share below them.
    double addCoat(const Finish& finish, const glm::dvec3& normal, const glm::dvec3& view,
                   Random& random);
    double addSheen(const Finish& finish, double share, const glm::dmat3& frame,
                    const glm::dvec3& v);
    void addBase(const Finish& finish, double share, const glm::dmat3& frame, const glm::dvec3& v,
                 Random& random);

    void add(const LobeShape& shape, const glm::dmat3& worldFromLobe, const Rgb& scale,
             double shapeAlbedo = 1);
    Rgb sumLobes(const glm::dvec3& light, bool above) const;

    glm::dvec3 side_;
    std::vector<Lobe> lobes_;
    double albedo_ = 0;
    Rgb passed_{0};
};

}  // namespace raypool::reference
