#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <vector>

#include "import/gltf/json.hpp"
#include "scene/rig.hpp"

namespace raypool::importer::gltf {

struct PlacedNode {
    uint32_t index = 0;
    glm::dmat4 worldFromNode{1.0};
};

// Gives `rig` all the file's nodes, and returns those of `scene` in the order of /nodes. If it is
// absent, all are placed. Refuses a hierarchy that is not a set of trees.
std::vector<PlacedNode> readNodes(const Json& nodes, const Json& scene, scene::Rig& rig);

}  // namespace raypool::importer::gltf
