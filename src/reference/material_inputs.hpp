#pragma once

#include "reference/vectors.hpp"

namespace raypool::reference {

// What a material's transmission does: go straight on, spread through a thin wall, or refract.
enum class Wall { Pane, Thin, Solid };

// A material's inputs at one point, with its textures multiplied in.
struct MaterialInputs {
    Rgb baseColor{1};
    double metallic = 0;
    double roughness = 1;
    double specular = 1;
    Rgb specularColor{1};
    double ior = 1.5;
    double transmission = 0;
    Wall wall = Wall::Thin;
    double relativeIor = 1.5;  // of a solid: beyond the surface over before it
    double diffuseTransmission = 0;
    Rgb diffuseTransmissionColor{1};
    double clearcoat = 0;
    double clearcoatRoughness = 0;
    Rgb sheenColor{0};
    double sheenRoughness = 0;
    double anisotropy = 0;
    double iridescence = 0;
    double filmIor = 1.3;
    double filmNm = 400;

    // Whether a path can go through glass here: "Through glass" in docs/light.md.
    bool isGlass() const {
        return wall != Wall::Pane && (1 - metallic) * transmission > 0 &&
               (1 - transmission) * diffuseTransmission == 0;
    }

    // The limits are floats, as a material's roughness is.
    bool isClearGlass() const {
        return isGlass() && roughness <= (wall == Wall::Solid ? 0.45f : 0.25f);
    }
};

// A surface's directions in world space. The normals are of unit length, on the viewer's side.
struct Orientation {
    glm::dvec3 normal{0, 0, 1};
    glm::dvec3 coatNormal{0, 0, 1};
    glm::dvec3 grain{1, 0, 0};  // along which anisotropy widens the lobe
};

}  // namespace raypool::reference
