#include "render/compute_intersector.hpp"

#include <cstddef>

namespace raypool::render {
namespace {

constexpr uint32_t kTracePaths[] = {
#include "spirv/trace_paths.inc"
};
constexpr uint32_t kTracePathsNoBallots[] = {
#include "spirv/trace_paths_no_ballots.inc"
};
constexpr uint32_t kTracePathsTraced[] = {
#include "spirv/trace_paths_traced.inc"
};
constexpr uint32_t kTracePathsTracedNoBallots[] = {
#include "spirv/trace_paths_traced_no_ballots.inc"
};
constexpr uint32_t kTracePathsClocked[] = {
#include "spirv/trace_paths_clocked.inc"
};
constexpr uint32_t kTracePathsTimed[] = {
#include "spirv/trace_paths_timed.inc"
};
constexpr uint32_t kIntersectRays[] = {
#include "spirv/intersect_rays.inc"
};
constexpr uint32_t kIntersectRaysNoBallots[] = {
#include "spirv/intersect_rays_no_ballots.inc"
};
constexpr uint32_t kIntersectRaysTimed[] = {
#include "spirv/intersect_rays_timed.inc"
};

struct PathArguments {
    interop::Pass pass;
    pool::PoolJob job;
};

}  // namespace

pool::Scheduler poolScheduler(Scheduler scheduler) {
    switch (scheduler) {
        case Scheduler::Grid: return pool::Scheduler::Grid;
        case Scheduler::Global: return pool::Scheduler::Global;
        case Scheduler::Manager: return pool::Scheduler::Manager;
        case Scheduler::Pool: break;
    }
    return pool::Scheduler::Pool;
}

ComputeIntersector::ComputeIntersector(gpu::Queue& queue, KernelCache& cache,
                                       const gpu::Buffer& uniforms, pool::Trace* const& trace)
    : device_(queue.device()),
      cache_(cache),
      uniforms_(uniforms),
      trace_(trace),
      findings_(pool::probe(queue)) {}

pool::Shape ComputeIntersector::shapeFor(Scheduler scheduler, const Tuning& tuning) {
    pool::Shape shape = pool::shapeFor(device_.adapter(), findings_, poolScheduler(scheduler));
    // A dispatch ends with the last chunk that was claimed, and rays are dear.
    if (scheduler == Scheduler::Pool) shape.chunkBatches = 2;
    if (tuning.adjustShape) tuning.adjustShape(shape);
    return shape;
}

// The builds for kOverlayTime need a shader clock and ballots.
gpu::Spirv ComputeIntersector::codeFor(const KernelKind& kind) const {
    const bool isTimed = kind.overlay == interop::kOverlayTime;
    if (kind.isWavefront) {
        return isTimed ? kIntersectRaysTimed
                       : pool::codeFor(device_, kIntersectRays, kIntersectRaysNoBallots);
    }
    if (trace_ && trace_->clocked()) return kTracePathsClocked;
    if (trace_) return pool::codeFor(device_, kTracePathsTraced, kTracePathsTracedNoBallots);
    return isTimed ? kTracePathsTimed : pool::codeFor(device_, kTracePaths, kTracePathsNoBallots);
}

void ComputeIntersector::prepare(const KernelKind& kind) {
    isWavefront_ = kind.isWavefront;
    kernel_ = cache_.start(
        codeFor(kind),
        constantsOf(static_cast<uint32_t>(kind.shape.scheduler), kind.shape.workgroupSize,
                    kind.isWavefront ? kind.ofIntersection() : kind.features, kind.overlay));
    kernel_.get();
}

void ComputeIntersector::recordIdle(gpu::Commands& commands) const {
    if (isWavefront_) {
        commands.dispatch(
            kernel(), 1,
            interop::WaveArguments{.wave = uniforms_.address() + interop::kWaveOffset});
    } else {
        commands.dispatch(kernel(), 1, PathArguments{.job = pool::kEmptyJob});
    }
}

void ComputeIntersector::recordWave(gpu::Commands& commands,
                                    const interop::WaveArguments& given) const {
    commands.dispatch(kernel(), uniforms_,
                      interop::kWaveOffset + offsetof(interop::Wave, intersectWorkgroups), given);
}

uint64_t ComputeIntersector::itemsOf(const interop::Pass& pass) const {
    return uint64_t{pass.pixelCount} << pass.sampleBits;
}

void ComputeIntersector::recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                                     const pool::Dispatch& dispatch) const {
    commands.dispatch(kernel(), dispatch.workgroups, PathArguments{pass, dispatch.job});
}

}  // namespace raypool::render
