#pragma once

#include <cstdint>

#include "scene/world.hpp"

namespace raypool::importer {

// Gives `mesh` tangents along the u of `uvSet`, as MikkTSpace does (Mikkelsen 2008, Simulation of
// wrinkled surfaces revisited), which is the frame that normal maps are baked in. A vertex whose
// triangles differ in handedness is split, and missing normals are made flat first.
// The attributes must be finite.
void generateTangents(scene::Mesh& mesh, uint32_t uvSet);

// Does so for each mesh that has a normal map and its UVs, but no tangents.
void generateMissingTangents(scene::World& world);

}  // namespace raypool::importer
