#pragma once

#include "import/gltf/json.hpp"
#include "import/gltf/textures.hpp"

namespace raypool::importer::gltf {

// Lowers `material` to the one model. An absent one gives glTF's default material.
Surface readMaterial(const Json& root, const Json& material, bool withTextures, Report& report);

}  // namespace raypool::importer::gltf
