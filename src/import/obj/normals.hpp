#pragma once

#include "import/obj/polygons.hpp"

namespace raypool::importer::obj {

// Gives each corner that is in a smoothing group and has no normal the mean of the group's faces
// at its position, weighted by their angles there. Where a sheet has faces for both of its sides,
// each side has a mean of its own.
void addSmoothNormals(Polygons& polygons, Report& report);

}  // namespace raypool::importer::obj
