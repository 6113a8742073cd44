#pragma once

#include <filesystem>

#include "raypool/image.hpp"

namespace raypool::api {

// Where a picture's AOVs go: the EXR beside a PNG. Empty for an EXR, which holds its own.
std::filesystem::path siblingExr(const std::filesystem::path& picture);

// writeImage, with the sibling EXR if the picture needs one. The picture itself comes last.
void writePicture(const std::filesystem::path& path, const Image& picture,
                  const DisplaySettings& display);

// The same, but throws CannotWrite rather than replace any file.
void writeNewPicture(const std::filesystem::path& path, const Image& picture,
                     const DisplaySettings& display);

}  // namespace raypool::api
