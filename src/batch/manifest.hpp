#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "batch/job.hpp"

// What a batch's pictures were made from, so that a later run neither redoes nor mixes them.
namespace raypool::batch {

// Makes the folder this job's. Throws InvalidArgument if it holds pictures of other options.
void claimOutput(const Job& job);

// Throws if a job with other options has claimed the folder since.
void checkClaim(const Job& job);

struct SceneRecord {
    std::string options;  // a digest of the job's description
    std::string source;   // a digest of the scene's file and its side files
    std::vector<std::filesystem::path> sideFiles;
    uint32_t shots = 0;
};

// The record of the scene's files as they are now.
SceneRecord makeRecord(const Job& job, const SceneEntry& scene,
                       std::vector<std::filesystem::path> sideFiles, uint32_t shots);

// Nothing if there is none. Throws InvalidInput if it is damaged or of another version.
std::optional<SceneRecord> readRecord(const Job& job, const SceneEntry& scene);
void writeRecord(const Job& job, const SceneEntry& scene, const SceneRecord& record);

}  // namespace raypool::batch
