#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "apps/viewer/viewer.hpp"

namespace raypool::cli {

// For each option's name, the values that it was given.
using OptionTexts = std::map<std::string, std::vector<std::string>>;

// Writes a config file for `render`. What the viewer can change comes from `view`. All else is
// copied from `given`, so an option that `render` gains is carried with no change here.
void writeSavedView(const std::filesystem::path& path, const viewer::SavedView& view,
                    const OptionTexts& given);

}  // namespace raypool::cli
