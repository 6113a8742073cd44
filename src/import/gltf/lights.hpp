#pragma once

#include "import/gltf/nodes.hpp"
#include "import/import.hpp"

namespace raypool::importer::gltf {

// Adds and mounts a punctual light for each of `nodes` that holds a light of KHR_lights_punctual.
// One that gives no light is left out.
void readLights(const Json& root, std::span<const PlacedNode> nodes, Imported& imported,
                Report& report);

}  // namespace raypool::importer::gltf
