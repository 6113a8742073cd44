#pragma once

#include <string>

#include "raypool/job.hpp"

namespace raypool::jobs {

// For a picture that is nearly all black or all white, the likely cause and what to try. Else
// empty. `isShown` is false for an EXR, which has no exposure.
std::string brightnessHint(const Image& picture, const Job& job, const SceneInfo& scene,
                           bool isShown);

}  // namespace raypool::jobs
