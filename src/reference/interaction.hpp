#pragma once

#include "reference/bsdf.hpp"
#include "reference/interior.hpp"
#include "reference/stage.hpp"

namespace raypool::reference {

// A hit with all that decides what light does there. Directions are of unit length, and point away
// from the surface.
struct Interaction {
    // `before` holds the solids on the side of `toViewer`. With `letsOut`, a solid does not refract
    // where it would reflect all light or nearly all.
    Interaction(Stage& stage, const Hit& where, const glm::dvec3& toViewer, const Interior& before,
                bool letsOut = false);

    // "Through glass" in docs/light.md.
    bool goesThroughGlass(const glm::dvec3& direction) const;

    // Whether a leaning normal sends `direction` straight back into the surface.
    bool runsBack(const glm::dvec3& direction) const;

    // Where a ray that scatters into `direction` starts.
    glm::dvec3 originToward(const Geometry& geometry, const glm::dvec3& direction) const;

    Hit hit;
    glm::dvec3 view;
    MaterialInputs inputs;
    Bsdf bsdf;
    Interior beyond;  // of a ray that is transmitted
};

}  // namespace raypool::reference
