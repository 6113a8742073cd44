#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/scene/contents.hpp"
#include "api/scene_file/origin.hpp"
#include "api/scene_file/placement.hpp"
#include "api/scene_file/settings.hpp"

// A scene file as plain data, which names things where a scene has ids:
//
//     text → readDocument → Document → addDocument → Contents
//     text ← textOf       ← Document ← documentOf  ← Contents
namespace raypool::api {

struct NodeEntry {
    Origin origin;
    std::string name;
    std::optional<uint32_t> index;  // among the nodes of that name; without it, all of them
    Placement placement;
    std::optional<bool> visible;
    bool removed = false;
    std::optional<std::string> material;
};

struct MaterialEntry {
    Origin origin;
    std::string name;
    std::optional<uint32_t> index;  // among one model's materials of that name
    MaterialPatch patch;
};

struct NamedEdits {
    std::vector<NodeEntry> nodes;
    std::vector<MaterialEntry> materials;
};

struct ObjectEntry {
    Origin origin;
    std::filesystem::path file;
    std::shared_ptr<const Model> mesh;  // if it has no file
    LoadOptions options;
    std::string name;
    std::string category;
    Placement placement;
    bool parts = false;
    bool visible = true;
    std::optional<uint32_t> id;
    std::optional<std::string> material;
    NamedEdits edits;
};

struct LightEntry {
    Origin origin;
    Light light;
    std::optional<uint32_t> id;
};

struct Document {
    FileSettings settings;
    std::vector<ObjectEntry> objects;
    std::vector<LightEntry> lights;
    NamedEdits edits;          // its nodes are the input's, and its materials any model's
    std::optional<Pose> pose;  // of the input
    std::vector<Camera> cameras;
    std::optional<Normalization> normalization;
    std::vector<std::filesystem::path> files;  // its maps and arrays
};

struct Orphans {
    NamedEdits edits;
    std::optional<std::string> material;
};

struct Provenance {
    std::filesystem::path path;                // of the outermost file; absolute
    std::vector<FileSettings> settings;        // of that, and then of each that is its input
    std::vector<std::filesystem::path> files;  // that were read besides it and the models
    std::vector<std::string> warnings;
    NamedEdits orphans;  // from the top of the files
};

// It reads the maps and the arrays, but no model. Errors name the line.
Document readDocument(const std::filesystem::path& path);

// All but the settings.
Document documentOf(const Contents& contents);

// What a saved file needs beside it.
struct SideFileToSave {
    std::filesystem::path path;
    std::string bytes;
};

// The tables that follow the settings, for a file at `path`.
std::string textOf(const Document& document, const std::filesystem::path& path,
                   std::vector<SideFileToSave>& sideFiles);

}  // namespace raypool::api
