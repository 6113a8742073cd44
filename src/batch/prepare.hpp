#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "batch/job.hpp"
#include "batch/scene_record.hpp"
#include "batch/status_log.hpp"

namespace raypool::batch {

// What is left to do for one scene. With no `scene`, nothing is.
struct Prepared {
    std::optional<Scene> scene;
    std::vector<Shot> shots;
    std::vector<uint32_t> missing;  // of this shard's shots
    uint32_t kept = 0;              // the others, which an earlier run made
    std::string failure;            // logged already
    std::vector<std::string> warnings;
    bool isBegun = false;        // then `record` is the one that its pictures were made under
    SceneRecord record;          // with its look, whatever its version
    bool needsMetering = false;  // the look still lacks `--exposure auto`, which needs a device
};

// Loads the scene unless its pictures are there and still true. It needs no device, so it can run
// while another scene renders. Throws only for a fault of the whole batch.
Prepared prepareScene(const Job& job, size_t index, StatusLog& log);

}  // namespace raypool::batch
