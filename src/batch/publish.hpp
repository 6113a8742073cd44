#pragma once

#include <cstdint>
#include <string>

#include "batch/job.hpp"

// Files reach a scene's folder whole or not at all. Each function throws CannotWrite.
namespace raypool::batch {

// Empties this shard's folder of drafts, which the others need.
void resetDrafts(const Job& job);
void removeDrafts(const Job& job);

// Makes the scene's folder too.
void publishTransforms(const Job& job, const SceneEntry& scene, const std::string& text);

// Denoises, encodes and writes a shot. Returns why it looks blank, or nothing. Any thread may call
// it.
std::string publishShot(const Job& job, const SceneEntry& scene, uint32_t shot, Image picture,
                        const DisplaySettings& display);

}  // namespace raypool::batch
