#include "render/pipeline_intersector.hpp"

#include <cstddef>

#include "raypool/error.hpp"

namespace raypool::render {
namespace {

constexpr uint32_t kRays[] = {
#include "spirv/rays.inc"
};
constexpr uint32_t kMiss[] = {
#include "spirv/miss.inc"
};
constexpr uint32_t kClosest[] = {
#include "spirv/closest.inc"
};
constexpr uint32_t kClosestSearching[] = {
#include "spirv/closest_searching.inc"
};
constexpr uint32_t kJudge[] = {
#include "spirv/judge.inc"
};
constexpr uint32_t kSortRays[] = {
#include "spirv/sort_rays.inc"
};

struct SortArguments {
    interop::WaveArguments given;
    uint64_t bins;
};

}  // namespace

// The pacer sizes a launch as a grid of workgroups, whose items are lanes. Every device allows a
// launch to be 65,535 * 128 lanes wide.
pool::Shape PipelineIntersector::shapeFor(Scheduler /*scheduler*/, const Tuning& tuning) {
    if (!queue_.device().adapter().hasRayPipelines)
        throw Error(ErrorCode::Device, "a launch needs a device with ray-tracing pipelines");
    layout_ = tuning.launch.value_or(LaunchLayout{});
    return {.scheduler = pool::Scheduler::Grid, .workgroupSize = 128, .maxGridWorkgroups = 65535};
}

void PipelineIntersector::prepare(const KernelKind& kind) {
    std::vector<uint32_t> constants =
        constantsOf(layout_.slotsPerLane, layout_.spread, kind.ofIntersection(), 0);
    for (uint32_t step = 0; step < sortSteps_.size(); ++step)
        sortSteps_.at(step) = cache_.start(kSortRays, {step});
    for (const KernelCache::Pending& step : sortSteps_) step.get();
    if (bins_.bytes() == 0) {
        gpu::Buffer bins(queue_.device(), (2 * interop::kRayBins + 1) * sizeof(uint32_t),
                         "sorting rays");
        queue_.submit([&](gpu::Commands& commands) { commands.clear(bins); });
        bins_ = std::move(bins);
    }
    if (pipeline_ && constants == constants_) return;
    pipeline_.emplace(queue_, gpu::RayShaders{kRays, kMiss, kClosest, kClosestSearching, kJudge},
                      constants, uniforms_);
    constants_ = std::move(constants);
}

void PipelineIntersector::recordIdle(gpu::Commands& commands) const {
    pipeline_->launch(commands, 1, interop::WaveArguments{});
}

void PipelineIntersector::recordWave(gpu::Commands& commands,
                                     const interop::WaveArguments& given) const {
    using namespace interop;
    const SortArguments arguments{given, bins_.address()};
    constexpr uint64_t kLaneForEachPlace = kWaveOffset + offsetof(Wave, shadeWorkgroups);
    commands.dispatch(sortSteps_[kSortCounts].get(), {uniforms_, kLaneForEachPlace}, arguments);
    commands.barrier();
    commands.dispatch(sortSteps_[kSortFindsStarts].get(),
                      kRayBins / kRayBinsPerLane / kSlotWorkgroup, arguments);
    commands.barrier();
    commands.dispatch(sortSteps_[kSortPlaces].get(), {uniforms_, kLaneForEachPlace}, arguments);
    commands.barrier();
    pipeline_->launchIndirect(commands, given.wave + offsetof(interop::Wave, intersectLanes),
                              given);
}

}  // namespace raypool::render
