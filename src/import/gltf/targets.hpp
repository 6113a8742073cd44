#pragma once

#include <cstdint>
#include <optional>

#include "import/gltf/json.hpp"
#include "scene/rig.hpp"

namespace raypool::importer::gltf {

// What an animation's channel drives.
struct Target {
    uint32_t node = 0;
    scene::Property property = scene::Property::Translation;
    std::optional<uint32_t> weight;  // if it is just one of the node's weights
    bool byPointer = false;
};

// By the channel's node and path, or by its KHR_animation_pointer. Nothing, unless that is a
// property of a node.
std::optional<Target> readTarget(const Json& root, const Json& channel);

}  // namespace raypool::importer::gltf
