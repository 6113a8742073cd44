#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "apps/cli/command.hpp"

namespace raypool::cli {

// One value that the user gave.
struct OptionValue {
    const Option* option;
    std::string text;
    std::string place;  // for messages: "--spp", or "shot.toml:3: spp"
    bool isFromConfig = false;
};

// How an option is written on the command line: "--spp" or "SCENE".
std::string spelling(const Option& option);

// The values in a TOML file, for the options of `command`. Throws on any other key.
std::vector<OptionValue> readConfig(const std::filesystem::path& path, const Command& command);

// Sets the variables of `command` from what was typed and from the config file that it names, if
// any. What was typed wins. Throws, naming the option, on a bad, missing or conflicting value.
void applyOptions(const Command& command, const std::vector<OptionValue>& typed);

}  // namespace raypool::cli
