#pragma once

#include "scene/world.hpp"

namespace raypool::scene {

// Makes every surface opaque, two-sided, non-emitting Lambert, with no texture or vertex colour.
void makeClay(World& world, float albedo);

// Drops the vertices' normals and tangents, so that geometric normals shade.
void makeFlatShaded(World& world);

}  // namespace raypool::scene
