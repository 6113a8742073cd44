#pragma once

#include <vector>

#include "jobs/batch/plan.hpp"

namespace raypool::jobs {

// How many pictures a scene has, as far as that is known before it is loaded.
uint64_t expectedShots(const Batch& job);

// Every picture of a scene that was loaded with `job.load`, in the order of their numbers.
std::vector<Shot> planShots(const Batch& job, const SceneEntry& entry, const Scene& scene);

// Of "times" and "variants", those that the job's poses ask for and the scene has none of.
std::vector<std::string> partsOfPosesLackedBy(const Batch& job, const SceneInfo& scene);

// That scene as it is in one shot.
Scene sceneFor(const Job& job, const Scene& scene, const Shot& shot, float lightScale);

// Whether sceneFor puts every triangle in the same place for both, and whether it gives one scene.
bool shareGeometry(const Job& job, const Shot& a, const Shot& b);
bool shareScene(const Job& job, const Shot& a, const Shot& b);

// Whether the options add lights that are geometry.
bool addsPanels(const LoadOptions& options);

}  // namespace raypool::jobs
