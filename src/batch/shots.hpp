#pragma once

#include <vector>

#include "batch/job.hpp"

namespace raypool::batch {

// How many pictures a scene has, as far as that is known before it is loaded.
uint64_t expectedShots(const Job& job);

// Every picture of a scene that was loaded with `job.load`, in the order of their numbers.
std::vector<Shot> planShots(const Job& job, const SceneEntry& entry, const Scene& scene);

// Of "times" and "variants", those that the job's poses ask for and the scene has none of.
std::vector<std::string> partsOfPosesLackedBy(const Job& job, const SceneInfo& scene);

// That scene as it is in one shot.
Scene sceneFor(const Job& job, const Scene& scene, const Shot& shot, float lightScale);

// Without a look, the light is as the job gives it.
RenderSettings settingsFor(const Job& job, const Shot& shot,
                           const std::optional<Look>& look = std::nullopt);

// For each pose of a scene with these shots.
BuildSettings buildSettingsFor(const Job& job, const std::vector<Shot>& shots, const Look& look);

// Whether sceneFor gives the same scene for both.
bool shareScene(const Job& job, const Shot& a, const Shot& b);

}  // namespace raypool::batch
