#pragma once

#include <span>
#include <vector>

#include "import/gltf/nodes.hpp"
#include "raypool/camera.hpp"

namespace raypool::importer::gltf {

// One camera for each of `nodes` that holds one, in the order of /cameras and then of /nodes.
// A camera that can show nothing is left out with a warning, since the scene is still of use.
std::vector<Camera> readCameras(const Json& root, std::span<const PlacedNode> nodes,
                                Report& report);

}  // namespace raypool::importer::gltf
