#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "jobs/description.hpp"
#include "raypool/look.hpp"
#include "raypool/shots.hpp"

// A choice of the light or the exposure is made once, and is then an ordinary setting.
namespace raypool::jobs {

// The settings that raypool chooses when they are not given.
constexpr std::array<const char*, 5> kChosenSettings{"env", "env-strength", "exposure",
                                                     "light-scale", "tonemap"};

// From `job.environmentFile`, unless the job has one.
void readEnvironment(Job& job);

// Sets those that are not given to what `stored` holds for them, as if they had been.
void takeChoices(Job& job, const Description& stored);

// A few of `count` cameras, evenly spread: enough to choose one look for all.
std::vector<Camera> camerasToMeter(size_t count, const std::function<Camera(size_t)>& cameraOf);

// What the job gives, and choices for the rest. Without `needsDisplay` it meters only for an
// environment.
Look lookFor(const Job& job, RenderSettings settings, const Scene& scene,
             std::span<const Camera> cameras, bool needsDisplay);

// Makes the look the job's own.
void adoptLook(Job& job, const Look& look, const SceneInfo& scene);

// What was chosen for the user, and the settings that change it. Empty if the scene has no light of
// its own and is shown in the studio as it is, or if nothing was left to choose.
std::string lookNote(const Job& asGiven, const SceneInfo& scene, const Look& look, bool isShown);

}  // namespace raypool::jobs
