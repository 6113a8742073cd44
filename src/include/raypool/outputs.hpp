#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/image.hpp"
#include "raypool/settings.hpp"

namespace raypool {

// Where a picture's AOVs go: the EXR beside it. Empty for an EXR, which holds its own.
RAYPOOL_API std::filesystem::path siblingExr(const std::filesystem::path& picture);

// Writes a picture, and that EXR if it needs one. The EXR replaces only an unedited one of an
// earlier such call. Throws CannotWrite.
RAYPOOL_API void writePicture(const std::filesystem::path& path, Image picture,
                              const DisplaySettings& display = {});

// The same, with depth and ids as NAME.depth.png, NAME.id.png and NAME.material.png if those are
// wanted. Depth is then in millimetres by default. Returns a warning for whatever the files cannot
// hold: a value past 16 bits, which becomes 0, or the alpha of a JPEG.
RAYPOOL_API std::vector<std::string> writePicture(const std::filesystem::path& path, Image picture,
                                                  const DisplaySettings& display,
                                                  const AovPngs& aovPngs);

// As the first, but it replaces no file at all.
RAYPOOL_API void writeNewPicture(const std::filesystem::path& path, const Image& picture,
                                 const DisplaySettings& display = {});

// A file, and what to call it in a message. An empty path is no file.
struct FileRole {
    std::string role;
    std::filesystem::path path;
};

// Throws CannotWrite unless each output can be written, and is neither an input nor another output
// under any name.
RAYPOOL_API void checkOutputs(const std::vector<FileRole>& outputs, std::vector<FileRole> inputs);

}  // namespace raypool
