#pragma once

#include <filesystem>

namespace raypool::importer::obj {

// Refuses a file with too many triangles before it is loaded, which would take minutes and
// gigabytes. It may count too few, so the parser counts again.
void checkTrianglesInFile(const std::filesystem::path& path);

}  // namespace raypool::importer::obj
