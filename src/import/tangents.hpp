#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scene/rig.hpp"

namespace raypool::importer {

// Gives `mesh` tangents along the u of `uvSet`, as MikkTSpace does (Mikkelsen 2008, Simulation of
// wrinkled surfaces revisited), which is the frame that normal maps are baked in. A vertex whose
// triangles differ in handedness is split, and missing normals are made flat first.
// The attributes must be finite. Returns the vertex that each new one is a copy of, if the mesh
// had all its normals.
std::vector<uint32_t> generateTangents(scene::Mesh& mesh, uint32_t uvSet);

// The UV set along which `material` wants its tangents, if it has a normal map or anisotropy.
std::optional<uint32_t> tangentUvSet(const scene::Material& material);

// `mesh`, with tangents if it has none, has the UVs, and `material` wants them. They are made once.
scene::Shared<scene::Mesh> withTangentsFor(const scene::Shared<scene::Mesh>& mesh,
                                           const scene::Material& material);
bool lacksTangentsFor(const scene::Mesh& mesh, const scene::Material& material);

// Gives tangents to each mesh that lacks them for its own material, or else for a variant's. A mesh
// that is only skinned gets them before it is bent, as if the file had given them: that is the pose
// in which its normal map was baked. One that morphs, or is shaded flat, needs new ones for each
// pose.
void generateMissingTangents(scene::World& world, scene::Rig& rig,
                             std::span<const scene::Variant> variants);

}  // namespace raypool::importer
