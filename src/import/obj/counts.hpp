#pragma once

#include <cstdint>
#include <filesystem>

namespace raypool::importer::obj {

// A part is a pair of a group and a material.
void checkPartCount(uint64_t parts);

// Refuses a file with too many triangles or parts before it is loaded, which would take minutes and
// gigabytes. It may count too few, so the parser counts again.
void checkCountsInFile(const std::filesystem::path& path);

}  // namespace raypool::importer::obj
