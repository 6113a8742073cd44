#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/image.hpp"
#include "raypool/settings.hpp"

namespace raypool {

// Denoises a picture that was rendered with the AOVs that guide that, and keeps the wanted ones.
RAYPOOL_API Image denoiseKeeping(Image picture, const Aovs& wanted);

// Where a picture's AOVs go: the EXR beside a PNG. Empty for an EXR, which holds its own.
RAYPOOL_API std::filesystem::path siblingExr(const std::filesystem::path& picture);

// Writes a picture, and that EXR if it needs one. The EXR replaces only an unedited one of an
// earlier such call. Throws CannotWrite.
RAYPOOL_API void writePicture(const std::filesystem::path& path, Image picture,
                              const DisplaySettings& display = {});

// The same, but it replaces no file at all.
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
