#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// As readImage, but an EXR is read as readExrPicture does.
Image readPicture(const std::filesystem::path& path);

enum class OutputFormat { Png, Exr };

// By the extension, in either case. Throws CannotWrite for any other.
OutputFormat outputFormatOf(const std::filesystem::path& path);

// The bytes that writeImage writes.
std::vector<uint8_t> encodeImage(OutputFormat format, const Image& image,
                                 const DisplaySettings& display);

}  // namespace raypool::image
