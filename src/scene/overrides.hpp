#pragma once

#include <span>
#include <vector>

#include "scene/rig.hpp"

namespace raypool::scene {

// Makes every surface opaque, two-sided, non-emitting Lambert, with no texture or vertex colour.
void makeClay(World& world, Rig& rig, float albedo);

// The two halves of that, for one material and one mesh. A mesh always gives the same one.
Material clayOf(const Material& material, float albedo);
Shared<Mesh> withoutColors(const Shared<Mesh>& mesh);

// Drops the punctual lights, and stops surfaces emitting.
void turnLightsOff(World& world);

// Takes each mesh's normals and tangents away, so that geometric normals shade. A mesh always
// gives the same flat one.
void makeFlatShaded(World& world);

void applyVariant(World& world, const Variant& variant);

// Each mesh with its own material, even if it is hidden at rest, and then with its variants'.
std::vector<MaterialUse> materialUses(const World& world, const Rig& rig = {},
                                      std::span<const Variant> variants = {});

}  // namespace raypool::scene
