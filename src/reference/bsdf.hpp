#pragma once

#include <optional>
#include <vector>

#include "reference/lobe.hpp"
#include "reference/material_inputs.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// The material of docs/light.md, seen from one direction, as a sum of lobes. All vectors are of
// unit length, in world space, and point away from the surface.
class Bsdf {
public:
    // `random` serves to estimate the albedos that no table holds.
    Bsdf(const MaterialInputs& inputs, const Orientation& orientation, const glm::dvec3& view,
         Random& random);

    // Whether `light` is reflected; else it is transmitted. The geometric normal has no say.
    bool reflects(const glm::dvec3& light) const;

    // f(v, l) |l·n|
    Rgb evaluate(const glm::dvec3& light) const;

    // Picks a lobe by its albedo, and draws from it. A draw may fail.
    std::optional<glm::dvec3> sample(Random& random) const;

    // The density of sample(), per solid angle.
    double pdf(const glm::dvec3& light) const;

    // What a ray keeps if it goes straight on. At a pane that is no part of the functions above; at
    // glass it stands in for their transmission, for a shadow ray.
    const Rgb& straightOn() const { return straightOn_; }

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
    double addCoat(const MaterialInputs& inputs, const glm::dvec3& normal, const glm::dvec3& view,
                   Random& random);
    double addSheen(const MaterialInputs& inputs, double share, const glm::dmat3& frame,
                    const glm::dvec3& v);
    void addBase(const MaterialInputs& inputs, double share, const glm::dmat3& frame,
                 const glm::dvec3& v, Random& random);

    void add(const LobeShape& shape, const glm::dmat3& worldFromLobe, const Rgb& scale,
             double shapeAlbedo = 1);

    glm::dvec3 normal_;
    glm::dvec3 coatNormal_;  // the base's, if there is no coat
    std::vector<Lobe> lobes_;
    double albedo_ = 0;
    Rgb straightOn_{0};
};

}  // namespace raypool::reference
