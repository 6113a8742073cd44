#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/options.hpp"
#include "raypool/scene.hpp"

// Scene files, which docs/scene-files.md describes. Scene::load reads their contents, and these
// functions their settings.
namespace raypool {

// By its name, which ends in .toml.
RAYPOOL_API bool isSceneFile(const std::filesystem::path& path);

// Gives the job the settings of its input, if that is a scene file. What the job was given already
// wins. It clears `load.takesFileOptions`, and does nothing once that is clear. applyConfig and the
// functions of run.hpp call it.
RAYPOOL_API void applySceneFile(Job& job, JobKind kind = JobKind::Render);

// The same from the file that `scene` was loaded from, as it was then, but for the names of
// outputs.
RAYPOOL_API void applySceneSettings(Job& job, const Scene& scene, JobKind kind = JobKind::Render);

struct SaveOptions {
    bool replace = true;           // else a file that is in the way is an error
    bool withDefaults = false;     // also writes the settings that were not given, as a view does
    std::optional<Camera> camera;  // in place of the job's; it may be calibrated
};

// Writes all of a scene and the job's settings, so that loading gives the same picture. The options
// of loading are the scene's own, not the job's. Meshes and textures that are in no file go into
// the folder NAME.files beside it. Throws CannotWrite, and never replaces a model or a map.
RAYPOOL_API void saveScene(const std::filesystem::path& path, const Scene& scene, const Job& job,
                           const SaveOptions& options = {});

// The scenes with their models and maps read again, each once, and their edits kept by name. An
// edit whose name has gone gives a warning, and stays for the next reload or save. Objects keep
// their ids unless a model before them has gained nodes; materials and lights are numbered anew.
RAYPOOL_API std::vector<Scene> reloadScenes(std::span<const Scene> scenes);

}  // namespace raypool
