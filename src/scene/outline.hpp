#pragma once

#include "scene/world.hpp"

namespace raypool::scene {

enum class Alpha { Counts, IsIgnored };

// Sets Mesh::outline of each mesh that has corners which cannot be seen: those of triangles with no
// area, of surfaces that are wholly clear, and of the clear margins of cut-outs. Bounds and framing
// then follow the outline. It must be found again after any change of positions or materials.
void findOutlines(World& world, Alpha alpha = Alpha::Counts);

}  // namespace raypool::scene
