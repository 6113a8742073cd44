#pragma once

#include <span>
#include <vector>

#include "raypool/frames.hpp"
#include "raypool/shots.hpp"

namespace raypool::jobs {

// All that renderFrames settles before it needs the device.
struct FramePlan {
    Job job;  // with its environment
    bool hasRig = false;
    std::vector<Shot> shots;  // of one size, and each with a seed
    BuildSettings build;
    std::function<DisplaySettings(const Listener&)> display;
};

FramePlan planFrames(const Scene& scene, std::span<const View> views, const Job& job, bool flatten,
                     const Listener& listener);

}  // namespace raypool::jobs
