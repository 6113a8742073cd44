#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "batch/description.hpp"

// A render's film in a file: a line with the format's version, the description, an empty line, the
// film, and a digest of all those.
namespace raypool::batch {

void writeCheckpoint(const std::filesystem::path& path, const Description& description,
                     std::span<const std::byte> film);

// Nothing if there is no file. Throws InvalidInput if it is damaged, of another version or of
// another picture than `description`'s.
std::optional<std::vector<std::byte>> readCheckpoint(const std::filesystem::path& path,
                                                     const Description& description);

}  // namespace raypool::batch
