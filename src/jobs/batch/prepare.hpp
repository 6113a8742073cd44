#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/forecast.hpp"
#include "jobs/batch/plan.hpp"
#include "jobs/batch/scene_record.hpp"
#include "jobs/batch/status_log.hpp"

namespace raypool::jobs {

// What is left to do for one scene. With no `scene`, nothing is.
struct Prepared {
    std::optional<Scene> scene;
    std::shared_ptr<const Batch> own;  // with its scene file's settings; null if the batch's serve
    std::vector<Shot> shots;
    std::vector<uint32_t> missing;  // of this shard's shots
    uint32_t kept = 0;              // the others, which an earlier run made
    std::string failure;            // logged already
    std::vector<std::string> warnings;
    BuildSettings build;
    std::vector<Vector3> centres;  // of the scene in each shot, if the cameras must be focused
    std::optional<api::Forecast> forecast;  // of the first missing shot
    uint64_t bytes = 0;                     // that all this holds, roughly
    double paths = 0;                       // of the missing shots

    bool isBegun = false;        // then `record` is the one that its pictures were made under
    SceneRecord record;          // with its look, whatever its version
    bool needsMetering = false;  // the look still lacks an automatic exposure, which needs a device
};

// Loads the scene unless its pictures are there and still true. It needs no device, so it can run
// while another scene renders. Throws only for a fault of the whole batch. It calls `onLoad` before
// it loads.
Prepared prepareScene(const Batch& job, size_t index, StatusLog& log,
                      const std::function<void()>& onLoad);

}  // namespace raypool::jobs
