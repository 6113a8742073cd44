#pragma once

#include <span>

#include "import/gltf/nodes.hpp"
#include "import/import.hpp"

namespace raypool::importer::gltf {

// Adds and mounts a camera for each of `nodes` that holds one, in the order of /cameras and then
// of /nodes.
// A camera that can show nothing is left out with a warning, since the scene is still of use.
void readCameras(const Json& root, std::span<const PlacedNode> nodes, Imported& imported,
                 Report& report);

}  // namespace raypool::importer::gltf
