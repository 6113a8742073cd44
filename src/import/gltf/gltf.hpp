#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "import/import.hpp"
#include "import/messages.hpp"

namespace raypool::importer::gltf {

// Reads one scene of the .gltf or .glb file at `path`, whose bytes are `content`.
Imported read(const std::filesystem::path& path, std::span<const uint8_t> content,
              const Options& options, Report& report);

}  // namespace raypool::importer::gltf
