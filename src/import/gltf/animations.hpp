#pragma once

#include <span>
#include <vector>

#include "import/gltf/document.hpp"
#include "scene/rig.hpp"

namespace raypool::importer::gltf {

// One clip for each of /animations. `nodes` are those of /nodes.
std::vector<scene::Clip> readClips(Document& document, std::span<const scene::Node> nodes,
                                   Report& report);

scene::Skin readSkin(Document& document, const Json& skin);

}  // namespace raypool::importer::gltf
