#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

// The files that a scene names: buffers, material libraries and textures.
namespace raypool::importer {

// Finds the regular file that `name` meant on its author's machine. Backslashes separate folders,
// letter case may differ, and an absolute path that leads nowhere is sought below `folder`.
std::optional<std::filesystem::path> findSideFile(const std::filesystem::path& folder,
                                                  std::string_view name);

// Throws InvalidInput with the reason; the caller adds the name.
std::vector<uint8_t> readSideFile(const std::filesystem::path& folder, std::string_view name);

}  // namespace raypool::importer
