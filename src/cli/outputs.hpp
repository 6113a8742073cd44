#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace raypool::cli {

// A file of a command, and what to call it in a message. An empty path is no file.
struct FileRole {
    std::string role;
    std::filesystem::path path;
};

// Throws CannotWrite if `output` is one of `others`, under any name.
void checkDistinct(const FileRole& output, std::span<const FileRole> others);

}  // namespace raypool::cli
