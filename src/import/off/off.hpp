#pragma once

#include <string_view>

#include "import/geometry/polygon_mesh.hpp"

// Geomview's Object File Format.
namespace raypool::importer::off {

// Refuses a file that is past a limit, if its start shows that.
void checkStart(std::string_view start);

PolygonMesh read(std::string_view content, Report& report);

}  // namespace raypool::importer::off
