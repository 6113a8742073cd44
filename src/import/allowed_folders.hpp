#pragma once

#include <filesystem>
#include <vector>

#include "import/import.hpp"

namespace raypool::importer {

// With no link, "." or "..". Empty if it leads nowhere.
std::filesystem::path realPathOf(const std::filesystem::path& path);

// Whether a folder has one of the usual names for textures, in any letter case.
bool isNamedForTextures(const std::filesystem::path& name);

// The places from which a scene may read. All paths here are real, so a link leads out of them
// as surely as ".." does.
struct AllowedFolders {
    AllowedFolders(const std::filesystem::path& scene, const Options& options);

    bool isOwn(const std::filesystem::path& path) const;    // in the scene's folder or below
    bool isAdded(const std::filesystem::path& path) const;  // in a folder that the user allowed
    bool holds(const std::filesystem::path& path) const;    // either, or in a sibling of textures

    std::filesystem::path own;
    std::vector<std::filesystem::path> added;
    bool confined = false;
};

}  // namespace raypool::importer
