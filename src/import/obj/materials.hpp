#pragma once

#include "import/obj/dialect.hpp"
#include "scene/material.hpp"

namespace raypool::importer::obj {

// Lowers an MTL material's numbers to the one model; loadMaps adds its textures. An empty one
// gives the default material. `hasVertexColors` says whether the mesh brings its own colour.
scene::Material lowerMaterial(const MtlMaterial& mtl, const Dialect& dialect, bool hasVertexColors,
                              Report& report);

// That of a microfacet surface whose highlight is as wide as Phong's with this exponent.
float roughnessFromExponent(float exponent);

}  // namespace raypool::importer::obj
