#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace raypool::importer {

enum class Format { Gltf, Obj, Ply, Stl, Off };

// Knows a file by its start, else by its extension. Refuses any other, saying what it is.
Format identifyFormat(const std::filesystem::path& path, std::string_view start, uint64_t size);

}  // namespace raypool::importer
