#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.hpp"
#include "scene/rig.hpp"

// `import` is a contextual keyword, which some tools misread at the start of a line.
namespace raypool::importer {

// A node's or a group's run of Instance::object. Only GPU instancing gives it more than one.
struct NamedObjects {
    std::string name;
    uint32_t first = 0;
    uint32_t count = 0;
};

struct Imported {
    scene::World world;  // validated, and at rest
    std::string format;  // as in SceneInfo
    uint32_t sceneCount = 1;
    uint32_t sceneIndex = 0;
    std::vector<std::string> ignored;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> sideFiles;  // named by the scene and found, even if unread
    scene::Rig rig;                                // empty if nothing is animated
    std::vector<scene::Variant> variants;
    std::vector<std::string> corrections;  // as in Report
    std::string generator;                 // the program that wrote it, if it says
    std::vector<NamedObjects> objects;     // all of them, in order
};

struct Options {
    std::optional<uint32_t> sceneIndex;
    bool textures = true;  // false skips decoding them, for renders that show none
    bool confine = false;  // these two are as in LoadOptions
    std::vector<std::filesystem::path> allowedFolders;
    uint64_t expansionAllowance = limits::kExpansionAllowance;
    bool spareUvs = false;  // reads a glTF's first UV set even if no material of its own uses it
    std::optional<double> pointSize;  // as in LoadOptions
};

// Reads a model of any format. Every error's message begins with the path.
Imported importScene(const std::filesystem::path& path, const Options& options = {});

}  // namespace raypool::importer
