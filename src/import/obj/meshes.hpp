#pragma once

#include "import/obj/polygons.hpp"
#include "scene/world.hpp"

namespace raypool::importer::obj {

// Gives each corner that is in a smoothing group and has no normal the mean of the group's faces
// at its position, weighted by their angles there.
void addSmoothNormals(Polygons& polygons);

// Triangulates a part, with a vertex for each distinct corner. The values may not be finite.
scene::Mesh buildMesh(const Polygons& polygons, const Part& part);

}  // namespace raypool::importer::obj
