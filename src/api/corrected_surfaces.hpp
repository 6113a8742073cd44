#pragma once

#include "scene/world.hpp"

// Finds the surfaces on which release 0.1's rules and those of docs/light.md part. Where a texture
// or a vertex decides, the whole of it counts, whether or not a camera sees that part.
namespace raypool::api {

// Glass that a path can go through. It is clear if shadow rays can, too.
bool hasSolidGlass(const scene::World& world);
bool hasThinGlass(const scene::World& world, bool mustBeClear);

// A pane that passes more of one channel than of another.
bool hasTintedPanes(const scene::World& world);

// Shading normals that leave their triangle's, on a surface that spreads light. Release 0.1 lost
// what they sent below the triangle, but for what they reflected of a punctual light. So if there
// is no other light, only those of clearcoats and of surfaces that transmit count.
bool hasLeaningNormals(const scene::World& world, bool punctualIsAllTheLight);

// A cut-out whose colour changes where its alpha does, so that weighting texels by alpha shows.
bool hasFringedCutOuts(const scene::World& world);

// A blended surface that is too faint for release 0.1's labels, but not for today's.
bool hasFaintSurfaces(const scene::World& world);

}  // namespace raypool::api
