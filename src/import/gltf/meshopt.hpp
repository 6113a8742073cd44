#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "import/gltf/json.hpp"

namespace raypool::importer::gltf {

// The length of what a view's EXT_meshopt_compression object says that it holds.
uint64_t meshoptBytes(const Json& extension);

std::vector<uint8_t> decodeMeshopt(const Json& extension, std::span<const uint8_t> stream);

}  // namespace raypool::importer::gltf
