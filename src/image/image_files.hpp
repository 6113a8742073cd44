#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// As readImage, but an EXR is read as readExrPicture does.
Image readPicture(const std::filesystem::path& path);

enum class OutputFormat { Png, Exr, Jpeg, Webp };

// By the extension, in either case. Throws CannotWrite for any other.
OutputFormat outputFormatOf(const std::filesystem::path& path);

// A warning if the format would lose the picture's alpha to a background that was not asked for.
std::string lossOfAlpha(OutputFormat format, const Image& image, const DisplaySettings& display);

// The bytes that writeImage writes.
std::vector<uint8_t> encodeImage(OutputFormat format, const Image& image,
                                 const DisplaySettings& display);

}  // namespace raypool::image
