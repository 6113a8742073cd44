#pragma once

#include <string>

#include "import/obj/library.hpp"
#include "scene/material.hpp"

namespace raypool::importer::obj {

// Lowers an MTL material's numbers to the one model; loadMaps adds its textures. An empty entry
// gives the default material. `hasVertexColors` says whether the mesh brings its own colour.
scene::Material lowerMaterial(const std::string& name, const MtlEntry& entry, bool hasVertexColors,
                              Report& report);

}  // namespace raypool::importer::obj
