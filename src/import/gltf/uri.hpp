#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace raypool::importer::gltf {

bool isDataUri(std::string_view uri);

// The local file that readUri would read, if there is one.
std::optional<std::filesystem::path> findUri(const std::filesystem::path& folder,
                                             std::string_view uri);

// Returns the bytes of a data URI or of a local file; it never reaches the network.
// Throws InvalidInput with the reason; the caller adds the name.
std::vector<uint8_t> readUri(const std::filesystem::path& folder, std::string_view uri);

}  // namespace raypool::importer::gltf
