#pragma once

#include <vector>

#include "import/gltf/mesh_usage.hpp"
#include "import/gltf/textures.hpp"
#include "import/import.hpp"

namespace raypool::importer::gltf {

// Adds the meshes that were surveyed, undeformed, with their instances, materials, variants, skins
// and deformers. The rig must have its nodes and clips. Returns a surface for each material: they
// keep the file's numbers, and the default one follows them if a primitive needs it.
std::vector<Surface> readMeshes(Document& document, const MeshUsage& usage, bool withTextures,
                                Imported& imported, Report& report);

}  // namespace raypool::importer::gltf
