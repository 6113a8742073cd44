#pragma once

#include <filesystem>
#include <string_view>

#include "import/import.hpp"
#include "import/messages.hpp"

namespace raypool::importer::obj {

// Reads the OBJ file at `path`, whose text is `content`, with its materials and their textures.
Imported read(const std::filesystem::path& path, std::string_view content, const Options& options,
              Report& report);

}  // namespace raypool::importer::obj
