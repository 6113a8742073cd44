#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jobs/description.hpp"
#include "raypool/look.hpp"
#include "raypool/shots.hpp"

namespace raypool::jobs {

// What a transforms.json says, less what the job overrides.
struct Poses {
    std::vector<Shot> shots;
    std::optional<std::string> animation;
    std::optional<Normalization> normalization;
    std::map<std::string, std::string> provenance;  // keys to pass on, with their values as JSON
    std::vector<Shot> asFirstRead;                  // the cameras as release 0.1 understood them
};

struct SceneEntry {
    std::filesystem::path file;
    std::filesystem::path folder;  // below the batch's
};

// A checked job, with what the files that it names say. Its variants, elevation and distance are
// all in `rig`.
struct Batch : Job {
    Poses poses;
    uint32_t viewCount = 1;
    std::vector<double> times;  // none: as `load` says

    std::shared_ptr<const Job> asked;  // before it was planned, and with no scenes
    std::shared_ptr<const std::vector<SceneEntry>> sceneList;
    std::span<const SceneEntry> scenes;    // sorted by folder, so every shard sees one order
    Description description;               // of all that decides the pictures, but for the scenes
    Description firstReleasesDescription;  // of the same job, for folders that 0.1 began

    bool isExr() const { return batch.format == PictureFormat::Exr; }
    bool needsDisplay() const { return !isExr() || batch.labels.bop; }  // an exposure and a curve
    bool hasNpyAovs() const { return batch.aovFormat == AovFormat::Npy; }
};

// Reads the poses. It leaves the scenes and the descriptions empty.
Batch planRig(const Job& job);

// Also reads the list of scenes and the environment.
Batch planBatch(const Job& job);

// For one of several scene files, the batch with that one's settings, but for those that name and
// form the batch's files, of which it warns. Null for any other scene.
std::shared_ptr<const Batch> planSceneFile(const Batch& job, const SceneEntry& scene,
                                           std::vector<std::string>& warnings);

}  // namespace raypool::jobs
