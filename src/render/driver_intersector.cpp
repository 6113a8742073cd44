#include "render/driver_intersector.hpp"

#include <algorithm>
#include <cstddef>

#include "gpu/ray_support.hpp"
#include "render/kernel_cache.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kPaths[] = {
#include "spirv/paths.inc"
};
constexpr uint32_t kRays[] = {
#include "spirv/rays.inc"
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

interop::DriverNames DriverIntersector::follow(const DeviceScene& scene, const Tuning& tuning) {
    if (!bvh_ || builtAfter_ != scene.updates()) {
        bvh_.emplace(queue_, scene, tuning.trianglesPerDriverBvh);
        builtAfter_ = scene.updates();
    }
    return bvh_->names();
}

pool::Shape DriverIntersector::shapeFor(Scheduler /*scheduler*/, const Tuning& tuning) {
    layout_ = tuning.launch.value_or(LaunchLayout::suiting(queue_.device().adapter()));
    return pacingOf(layout_);
}

void DriverIntersector::prepare(const KernelKind& kind) {
    using namespace interop;
    const bool searches =
        hasAny(kind.features, kHasCutOuts | kHasPanes | kHasSingleSided | kShadowsPassGlass);
    const Features features = kind.isWavefront ? kind.ofIntersection() : kind.features;
    const std::pair key(kind.isWavefront,
                        constantsOf(layout_.pathsPerLane, layout_.spread, features, searches));
    if (!pipeline_ || key != compiledFor_) {
        const gpu::Spirv rays = kind.isWavefront ? gpu::Spirv(kRays) : gpu::Spirv(kPaths);
        pipeline_.emplace(queue_,
                          searches
                              ? gpu::RayShaders{rays, kMissSearching, kClosestSearching, kJudge}
                              : gpu::RayShaders{rays, kMiss, kClosest},
                          key.second, uniforms_);
        compiledFor_ = key;
    }
    pipeline_->setTlas(bvh_->top());
}

void DriverIntersector::recordIdle(gpu::Commands& commands) const {
    pipeline_->launch(commands, {1, 1}, interop::DriverLaunch{});
}

void DriverIntersector::recordWave(gpu::Commands& commands,
                                   const interop::WaveArguments& given) const {
    pipeline_->launchIndirect(commands, given.wave + offsetof(interop::Wave, intersectLanes),
                              given);
}

uint64_t DriverIntersector::itemsOf(const interop::Pass& pass) const {
    return gpu::alignUp(uint64_t{pass.pixelCount} << pass.sampleBits,
                        uint64_t{layout_.spread} * layout_.pathsPerLane) /
           layout_.pathsPerLane;
}

void DriverIntersector::recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                                    const pool::Dispatch& dispatch) const {
    const pool::PoolJob& job = dispatch.job;
    const uint64_t counters = uint64_t{job.countersHigh} << 32 | job.countersLow;
    const uint32_t lanes = std::min(job.batchCount * job.batchSize, job.itemCount - job.first);
    pipeline_->launch(
        commands, launchSize(lanes, layout_.columns),
        interop::DriverLaunch{.pass = pass,
                              .cutLanes = counters + offsetof(pool::PoolCounters, cutLanes),
                              .firstLane = job.first,
                              .endLane = job.first + lanes,
                              .laneCount = job.itemCount});
}

}  // namespace raypool::render
