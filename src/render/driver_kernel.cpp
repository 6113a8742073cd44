#include "render/driver_kernel.hpp"

#include <algorithm>
#include <cstddef>

#include "gpu/ray_support.hpp"
#include "interop/features.h"

namespace raypool::render {
namespace {

constexpr uint32_t kPaths[] = {
#include "spirv/paths.inc"
};
constexpr uint32_t kMiss[] = {
#include "spirv/miss.inc"
};
constexpr uint32_t kClosest[] = {
#include "spirv/closest.inc"
};
constexpr uint32_t kMissSearching[] = {
#include "spirv/miss_searching.inc"
};
constexpr uint32_t kClosestSearching[] = {
#include "spirv/closest_searching.inc"
};
constexpr uint32_t kJudge[] = {
#include "spirv/judge.inc"
};

constexpr uint32_t kNeedAnyHit =
    interop::kHasCutOuts | interop::kHasPanes | interop::kHasSingleSided;

// The pacer sizes a launch as a grid of workgroups, whose items are lanes. Every device allows
// 2^30 lanes in a launch, and 65,535 * 128 on each side of it, but NVIDIA's driver gave wrong
// pictures for launches millions of rows tall.
pool::Shape pacingOf(const LaunchLayout& layout) {
    constexpr uint32_t kLanes = 64;
    return {
        .scheduler = pool::Scheduler::Grid,
        .workgroupSize = kLanes,
        .maxGridWorkgroups =
            (layout.columns == 0 ? 65535 * 128 : 32768 * std::min(layout.columns, 2048u)) / kLanes};
}

VkExtent2D launchSize(uint32_t lanes, uint32_t columns) {
    if (columns == 0) return {lanes, 1};
    const auto ceiling = [](uint32_t count, uint32_t size) { return (count + size - 1) / size; };
    const uint32_t tiles = ceiling(lanes, interop::kLaunchTileWidth * interop::kLaunchTileHeight);
    const uint32_t across = std::min(tiles, ceiling(columns, interop::kLaunchTileWidth));
    return {across * interop::kLaunchTileWidth,
            ceiling(tiles, across) * interop::kLaunchTileHeight};
}

}  // namespace

// lavapipe may limit the loop turns of a subgroup, so there a lane does as little as it can.
LaunchLayout LaunchLayout::suiting(const gpu::Adapter& adapter) {
    return adapter.isSoftware() ? LaunchLayout{.pathsPerLane = 1} : LaunchLayout{};
}

DriverKernel::DriverKernel(gpu::Queue& queue, const DeviceScene& scene, uint32_t trianglesPerBvh)
    : queue_(queue),
      frame_(queue.device(), sizeof(interop::Frame), "the view"),
      bvh_(queue, scene, trianglesPerBvh) {}

void DriverKernel::prepare(const interop::Frame& frame, uint32_t features,
                           const LaunchLayout& layout) {
    queue_.write(frame_, std::as_bytes(std::span(&frame, 1)));
    layout_ = layout;
    runner_.emplace(queue_, pacingOf(layout));

    const bool searches = (features & kNeedAnyHit) != 0 || interop::shadowsPassGlass(features);
    const std::vector<uint32_t> constants{layout.pathsPerLane, layout.spread,
                                          features | interop::kTracedByDriver, searches};
    if (constants == constants_) return;
    constants_.clear();
    pipeline_.emplace(queue_,
                      searches ? gpu::RayShaders{kPaths, kMissSearching, kClosestSearching, kJudge}
                               : gpu::RayShaders{kPaths, kMiss, kClosest},
                      constants, frame_, bvh_.top());
    // Some drivers compile a pipeline at its first launch, which should not be a timed one.
    queue_.submit([&](gpu::Commands& commands) {
        pipeline_->launch(commands, {1, 1}, interop::DriverLaunch{});
    });
    constants_ = constants;
}

bool DriverKernel::trace(const interop::Pass& pass, pool::RunStats& stats,
                         const std::function<bool()>& keepGoing) {
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        const pool::PoolJob& job = dispatch.job;
        const uint64_t counters = uint64_t{job.countersHigh} << 32 | job.countersLow;
        const uint32_t lanes = std::min(job.batchCount * job.batchSize, job.itemCount - job.first);
        pipeline_->launch(
            commands, launchSize(lanes, layout_.columns),
            interop::DriverLaunch{.pass = pass,
                                  .names = bvh_.names(),
                                  .cutLanes = counters + offsetof(pool::PoolCounters, cutLanes),
                                  .firstLane = job.first,
                                  .endLane = job.first + lanes,
                                  .laneCount = job.itemCount});
    };
    const uint64_t paths = gpu::alignUp(uint64_t{pass.pixelCount} << pass.sampleBits,
                                        uint64_t{layout_.spread} * layout_.pathsPerLane);
    return runner_->run(paths / layout_.pathsPerLane, record, stats, keepGoing);
}

}  // namespace raypool::render
