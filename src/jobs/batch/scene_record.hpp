#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"
#include "jobs/batch/scene_look.hpp"

namespace raypool::jobs {

// What a scene's pictures were made from, so that a later run neither redoes nor mixes them.
struct SceneRecord {
    int version = 0;
    std::string options;  // a digest of the job's description
    std::string source;   // a digest of the scene's file and its side files
    std::vector<std::filesystem::path> sideFiles;
    uint32_t shots = 0;
    bool mayLackFiles = true;  // then only loading the scene shows whether one has arrived
    SceneLook look;            // version 1 has none

    bool isOfFirstRelease() const { return version == 1; }
};

// The job's options, as that version of the formats describes them.
const Description& descriptionFor(const Batch& job, int version);

std::string digestOfSource(const SceneEntry& scene,
                           const std::vector<std::filesystem::path>& sideFiles);

// Of the scene's files as they are now. It has no look yet.
SceneRecord makeRecord(const Batch& job, const SceneEntry& scene, const SceneInfo& info,
                       uint32_t shots);

bool hasOptionsOf(const SceneRecord& record, const Batch& job);

// Nothing if there is none. Throws InvalidInput if it is damaged or of a later version.
std::optional<SceneRecord> readRecord(const Batch& job, const SceneEntry& scene);
void writeRecord(const Batch& job, const SceneEntry& scene, const SceneRecord& record);

// Throws InvalidInput, with the advice to remove the scene's folder.
void requireOfFolder(bool holds, const Batch& job, const SceneEntry& scene, std::string_view fault);

}  // namespace raypool::jobs
