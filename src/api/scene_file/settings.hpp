#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/options.hpp"

// The settings at the top of a config file or a scene file.
namespace raypool::api {

constexpr const char* kViewVersionKey = "view-version";
constexpr std::string_view kViewHeading =
    "# For 'raypool render --config' or 'raypool view --config'.";

// In the order of JobKind. Settings may be inside a table of that name.
constexpr std::array<std::string_view, 5> kCommandNames{"render", "view", "batch", "merge", "info"};

// The tables of a scene. A [camera] is one too, but `camera` is also a setting.
constexpr std::array<std::string_view, 7> kContentKeys{"object", "light", "material",     "node",
                                                       "mesh",   "pose",  "normalization"};

// Null if there is none of that name.
const Setting* settingOfAnyCommand(const std::string& name);

struct FileSetting {
    std::string name;
    std::string command;             // if it stands in that command's table
    std::vector<std::string> texts;  // as they would be typed: several for a list of values
    std::string place;               // as in "shot.toml:3: spp"
};

struct FileSettings {
    std::filesystem::path path;
    std::vector<FileSetting> all;
    std::filesystem::path input;
    uint32_t inputLine = 0;
    bool hasContents = false;  // objects, lights, or any other table of a scene

    // The texts for that row, with paths made relative to the program and not to the file.
    std::vector<std::string> textsOf(const FileSetting& setting, const Setting& row) const;
};

FileSettings readFileSettings(const std::filesystem::path& path);

// Those of a scene file, and then of each scene file that is the last one's input.
std::vector<FileSettings> readChainOfSettings(const std::filesystem::path& path);

void checkNesting(size_t filesAbove, const std::filesystem::path& outermost);

// A config file is for one command, which must know all of its keys.
void applyConfigSettings(Job& job, const FileSettings& file, JobKind kind);

// A scene file serves every command, so each takes the keys that it knows and only checks the rest.
// It takes no setting that `skips`.
using SettingFilter = bool (*)(const Setting&);
void applySceneFileSettings(Job& job, const FileSettings& file, JobKind kind, SettingFilter skips);

bool isInput(const Setting& row);
bool isInputOrOutput(const Setting& row);

// Throws CannotWrite if the job's scene file would have it replace a file outside that one's
// folder.
void checkOutputsOfSceneFile(const Job& job, const std::filesystem::path& sceneFile);

// As digestOfFiles, but of a scene file only the input and the contents count. Stored work
// describes the settings by name, and some of them may change.
std::string digestOfScene(std::span<const std::filesystem::path> files);

}  // namespace raypool::api
