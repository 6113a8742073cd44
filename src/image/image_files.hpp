#pragma once

#include <filesystem>

namespace raypool::image {

enum class OutputFormat { Png, Exr };

// By the extension, in either case. Throws CannotWrite for any other.
OutputFormat outputFormatOf(const std::filesystem::path& path);

}  // namespace raypool::image
