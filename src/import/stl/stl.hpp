#pragma once

#include <cstdint>
#include <string_view>

#include "import/geometry/polygon_mesh.hpp"

// `start` is the beginning of a file of `size` bytes.
namespace raypool::importer::stl {

// Whether the size is just that of the triangles that a binary header counts. Nothing else marks
// the binary form, whose header may even begin with "solid".
bool hasBinarySize(std::string_view start, uint64_t size);

// Refuses a file that is past a limit, if its start shows that.
void checkStart(std::string_view start, uint64_t size);

PolygonMesh read(std::string_view content, Report& report);

}  // namespace raypool::importer::stl
