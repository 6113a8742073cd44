#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"
#include "jobs/batch/prepare.hpp"

// Files reach a scene's folder whole or not at all, and never replace what is not the batch's own
// and unedited. Each function throws CannotWrite.
namespace raypool::jobs {

// Empties this shard's folder of drafts, which the others need.
void resetDrafts(const Batch& job);
void removeDrafts(const Batch& job);

// Gives a scene its record, its folder and its transforms.json, unless it has them. Returns the
// look of its pictures: `look`, unless another shard was first. Throws InvalidInput if the folder
// holds other work.
SceneLook publishScene(const Batch& job, const SceneEntry& scene, const Prepared& work,
                       SceneLook look);

struct ShotFlaws {
    std::string blank;                // why it looks so, if it does
    std::vector<std::string> losses;  // what its files cannot hold
};

// Encodes a shot, and writes those of its files that are missing or damaged. Any thread may call
// it.
ShotFlaws publishShot(const Batch& job, const SceneEntry& scene, uint32_t shot, Image picture,
                      const DisplaySettings& display, double depthScale);

}  // namespace raypool::jobs
