#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <vector>

#include "import/gltf/json.hpp"

namespace raypool::importer::gltf {

struct PlacedNode {
    uint32_t index = 0;
    glm::dmat4 worldFromNode{1.0};
};

// The nodes of `scene`, in the order of /nodes. If it is absent, all the file's nodes are placed.
// Refuses a hierarchy that is not a set of trees.
std::vector<PlacedNode> placeNodes(const Json& nodes, const Json& scene);

}  // namespace raypool::importer::gltf
