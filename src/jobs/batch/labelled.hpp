#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"
#include "jobs/dataset/dataset.hpp"

// With labels, each scene's folder is also a data set.
namespace raypool::jobs {

// Throws InvalidArgument for bad options, or if a scene's folder has a name that labels need.
void checkBatchLabels(const Batch& job);

Dataset datasetOf(const Batch& job, const SceneEntry& scene);

// Drops the records of any earlier pictures. Throws InvalidInput if labels' files are in the way.
void beginLabels(const Batch& job, const SceneEntry& scene);

// Writes a picture's labels, and then takes from it the AOVs that only they needed.
void publishLabels(const Batch& job, const SceneEntry& scene, const LabelledShot& shot,
                   Image& picture);

// Writes the index if all `shots` are recorded, so the last shard to end does. Returns warnings.
std::vector<std::string> publishIndex(const Batch& job, const SceneEntry& scene, uint32_t shots);

}  // namespace raypool::jobs
