#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scene/rig.hpp"

namespace raypool::importer {

// Gives `mesh` tangents along the u of `uvSet`, as MikkTSpace does (Mikkelsen 2008, Simulation of
// wrinkled surfaces revisited), which is the frame that normal maps are baked in. A vertex whose
// triangles differ in handedness is split, and missing normals are made flat first.
// The attributes must be finite.
void generateTangents(scene::Mesh& mesh, uint32_t uvSet);

// The UV set along which `material` wants its tangents, if it has a normal map or anisotropy.
std::optional<uint32_t> tangentUvSet(const scene::Material& material);

// Gives tangents to each mesh that has none, if it has the UVs and a material wants them: its own,
// or else its first variant's that does.
void generateMissingTangents(scene::World& world, std::span<const scene::Variant> variants);

}  // namespace raypool::importer
