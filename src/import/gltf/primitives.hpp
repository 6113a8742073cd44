#pragma once

#include <cstdint>

#include "import/gltf/document.hpp"
#include "import/gltf/materials.hpp"
#include "scene/world.hpp"

namespace raypool::importer::gltf {

// How many triangles a mesh's primitive has. Reads no buffer, so limits can be checked first.
uint64_t countTriangles(const Document& document, const Json& primitive, Report& report);

// Reads a primitive that has triangles, with only the vertices that they use and only the
// attributes that `surface` needs. The values are as stored, and may not be finite.
scene::Mesh readPrimitive(Document& document, const Json& primitive, const Surface& surface,
                          Report& report);

}  // namespace raypool::importer::gltf
