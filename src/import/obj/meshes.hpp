#pragma once

#include "import/obj/polygons.hpp"
#include "scene/world.hpp"

namespace raypool::importer::obj {

// Triangulates a part, with a vertex for each distinct corner. The values may not be finite.
scene::Mesh buildMesh(const Polygons& polygons, const Part& part);

}  // namespace raypool::importer::obj
