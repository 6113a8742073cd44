#pragma once

#include <filesystem>
#include <string_view>

namespace raypool::importer {

enum class Format { Gltf, Obj };

// Knows a file by its content, else by its extension. Refuses any other, saying what it is.
Format identifyFormat(const std::filesystem::path& path, std::string_view content);

// Refuses what a failed download leaves in a file's place: a Git LFS pointer or a web page.
void refusePlaceholder(std::string_view content);

}  // namespace raypool::importer
