#pragma once

#include <vector>

#include "batch/job.hpp"

namespace raypool::batch {

// How many pictures a scene has, as far as that is known before it is loaded.
uint64_t expectedShots(const Job& job);

// Every picture of a scene that was loaded with `job.load`, in the order of their numbers.
std::vector<Shot> planShots(const Job& job, const SceneEntry& entry, const Scene& scene);

LoadOptions loadOptionsFor(const Job& job, const Shot& shot);
RenderSettings settingsFor(const Job& job, const Shot& shot);

// For each pose of a scene with these shots.
BuildSettings buildSettingsFor(const Job& job, const std::vector<Shot>& shots);

// Whether loadOptionsFor gives the same scene for both.
bool shareScene(const Job& job, const Shot& a, const Shot& b);

}  // namespace raypool::batch
