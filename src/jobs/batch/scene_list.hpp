#pragma once

#include <filesystem>
#include <vector>

#include "jobs/batch/plan.hpp"

namespace raypool::jobs {

// One path a line. Empty lines and those that start with # are left out.
std::vector<std::filesystem::path> readSceneList(const std::filesystem::path& path);

// Gives each scene its folder: its stem, after its path below `root` if that is not empty.
// Throws if two would share one.
std::vector<SceneEntry> assignFolders(const std::vector<std::filesystem::path>& files,
                                      const std::filesystem::path& root);

}  // namespace raypool::jobs
