#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "raypool/scene.hpp"

namespace raypool::cli {

// A file of a command, and what to call it in a message. An empty path is no file.
struct FileRole {
    std::string role;
    std::filesystem::path path;
};

// Throws CannotWrite if `output` is one of `others`, under any name.
void checkDistinct(const FileRole& output, std::span<const FileRole> others);

// Throws CannotWrite unless each output can be written, and is neither an input nor another output.
void checkOutputs(const std::vector<FileRole>& outputs, std::vector<FileRole> inputs);

// `model.obj -o model.png` would often replace the model's own texture.
void checkSideFilesAreKept(const std::vector<FileRole>& outputs, const SceneInfo& scene);

}  // namespace raypool::cli
