#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "batch/job.hpp"

namespace raypool::batch {

// Of one shard's pictures, and of its scenes.
struct Tally {
    uint64_t rendered = 0;
    uint64_t kept = 0;      // from earlier runs
    uint64_t expected = 0;  // in all; it changes as scenes fail or show their variants
    uint64_t failedScenes = 0;
    double partRendered = 0;  // the share of the picture in hand
};

// All are called on the thread that runs the batch.
struct Listener {
    std::function<void(const DeviceInfo&)> onDevice;
    std::function<void(const SceneEntry&, const std::string& message)> onWarning;
    std::function<void(const SceneEntry&, const std::string& message)> onFailure;
    std::function<void(const SceneEntry&, const SceneInfo&, const Look&)> onLook;
    std::function<bool(const Tally&)> keepGoing;
};

// Renders what this shard still lacks. A scene's fault is counted and the others go on; this throws
// only for the whole batch's, such as no device or a full disk.
Tally runBatch(const Job& job, const Listener& listener);

}  // namespace raypool::batch
