#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/batch/plan.hpp"
#include "jobs/batch/scene_record.hpp"

// Scenes that release 0.1 began. They go on only if the new pictures would match the old.
namespace raypool::jobs {

// Throws InvalidInput with what this release renders otherwise, and how to go on if there is a way.
// `record` is the stored one, with the look that this release would give the scene.
void requireFirstReleasesPictures(const Batch& job, const SceneEntry& entry, const Scene& scene,
                                  const std::vector<Shot>& shots, const SceneRecord& record);

// What an automatic exposure gave then, if the scene's transforms.json still says.
std::optional<float> firstReleasesExposure(const Batch& job, const SceneEntry& entry);

// Whether the text of a transforms.json has the keys and the layout that release 0.1 gave it.
bool isFirstReleasesTransforms(const std::string& text);

}  // namespace raypool::jobs
