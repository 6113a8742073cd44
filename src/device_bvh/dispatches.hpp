#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "gpu/queue.hpp"
#include "interop/build.h"

namespace raypool::device_bvh {

constexpr uint32_t tilesFor(uint32_t items) {
    return (items + interop::kBuildLanes - 1) / interop::kBuildLanes;
}

// Runs dispatches in order, in as few submits as keep each one short.
class Dispatches {
public:
    Dispatches(gpu::Queue& queue, uint32_t tilesPerSubmit)
        : queue_(queue), tilesPerSubmit_(tilesPerSubmit) {}

    // Gives a lane to each of `items`, after all that was added before. Each is as much work as
    // `weight` items of most kernels.
    template <typename Arguments>
    void add(const gpu::Kernel& kernel, uint32_t step, uint32_t items, Arguments arguments,
             uint32_t weight = 1) {
        constexpr uint32_t kMostWorkgroups = 65535;  // the least that Vulkan promises
        const uint32_t most = std::clamp(tilesPerSubmit_ / weight, 1u, kMostWorkgroups);
        arguments.build.step = step;
        arguments.build.items = items;
        for (uint32_t first = 0; first < tilesFor(items); first += most) {
            const uint32_t tiles = std::min(tilesFor(items) - first, most);
            arguments.build.firstTile = first;
            add(tiles * weight, [&kernel, tiles, arguments](gpu::Commands& commands) {
                commands.dispatch(kernel, tiles, arguments);
                commands.barrierBetweenKernels();
            });
        }
    }

    // `record` must bring its own barriers.
    void add(uint32_t tiles, std::function<void(gpu::Commands&)> record) {
        if (waitingTiles_ > 0 && waitingTiles_ + tiles > tilesPerSubmit_) finish();
        waitingTiles_ += tiles;
        waiting_.push_back(std::move(record));
    }

    // Returns when all is done.
    void finish() {
        queue_.submit([&](gpu::Commands& commands) {
            for (const auto& record : waiting_) record(commands);
        });
        waiting_.clear();
        waitingTiles_ = 0;
    }

private:
    gpu::Queue& queue_;
    uint32_t tilesPerSubmit_;
    std::vector<std::function<void(gpu::Commands&)>> waiting_;
    uint32_t waitingTiles_ = 0;
};

}  // namespace raypool::device_bvh
