#include "render/compute_intersector.hpp"

#include <algorithm>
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
constexpr uint32_t kIntersectRaysTexels[] = {
#include "spirv/intersect_rays_texels.inc"
};
constexpr uint32_t kQueryRays[] = {
#include "spirv/query_rays.inc"
};

struct PathArguments {
    interop::Pass pass;
    pool::PoolJob job;
};

}  // namespace

// A CPU runs a workgroup's subgroups one after another, so sharing a chunk saves them nothing.
Scheduler schedulerFor(const gpu::Adapter& adapter, Scheduler asked) {
    if (asked != Scheduler::Auto) return asked;
    return adapter.isSoftware() ? Scheduler::Global : Scheduler::Pool;
}

pool::Scheduler poolScheduler(Scheduler scheduler) {
    switch (scheduler) {
        case Scheduler::Grid: return pool::Scheduler::Grid;
        case Scheduler::Global: return pool::Scheduler::Global;
        case Scheduler::Manager: return pool::Scheduler::Manager;
        case Scheduler::Pool:
        case Scheduler::Auto: break;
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
    scheduler = schedulerFor(device_.adapter(), scheduler);
    pool::Shape shape = pool::shapeFor(device_.adapter(), findings_, poolScheduler(scheduler));
    // A dispatch ends with the last chunk that was claimed, and rays are dear.
    if (scheduler == Scheduler::Pool) shape.chunkBatches = 2;
    if (tuning.adjustShape) tuning.adjustShape(shape);
    return shape;
}

// Its limit of 2^27 texels in a buffer is enough for the largest BLAS.
bool ComputeIntersector::readsTexels(const KernelKind& kind) const {
    using namespace interop;
    return device_.adapter().hasSlowLoads && kind.isWavefront && kind.overlay != kOverlayTime &&
           !hasAny(kind.features, kHasInstances | kTracedByDriver);
}

void ComputeIntersector::bindTexels() {
    for (uint32_t i = 0; i < texels_.size(); ++i) {
        VkBufferViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                    .buffer = uniforms_.handle(),  // any will do for no rays
                                    .format = VK_FORMAT_R32G32B32A32_UINT,
                                    .range = sizeof(glm::uvec4)};
        if (firstBlas_) {
            const gpu::Block& block = i == 0 ? firstBlas_->nodes() : firstBlas_->triangles();
            view.buffer = block.buffer().handle();
            view.offset = block.offset();
            view.range = std::max(view.range, block.bytes());
        }
        texels_.at(i) = device_.create(device_.table().vkCreateBufferView,
                                       device_.table().vkDestroyBufferView, view, "bind the BVH");
        kernel().setTexels(1 + i, texels_.at(i).get());
    }
}

// The builds for kOverlayTime need a shader clock and ballots.
gpu::Spirv ComputeIntersector::codeFor(const KernelKind& kind) const {
    if (hasAny(kind.features, interop::kTracedByDriver)) return kQueryRays;
    if (readsTexels(kind)) return kIntersectRaysTexels;
    const bool isTimed = kind.overlay == interop::kOverlayTime;
    if (kind.isWavefront) {
        return isTimed ? kIntersectRaysTimed
                       : pool::codeFor(device_, kIntersectRays, kIntersectRaysNoBallots);
    }
    if (trace_ && trace_->clocked()) return kTracePathsClocked;
    if (trace_) return pool::codeFor(device_, kTracePathsTraced, kTracePathsTracedNoBallots);
    return isTimed ? kTracePathsTimed : pool::codeFor(device_, kTracePaths, kTracePathsNoBallots);
}

KernelCache::Pending ComputeIntersector::kernelFor(const KernelKind& kind) const {
    return cache_.start(
        codeFor(kind),
        constantsOf(static_cast<uint32_t>(kind.shape.scheduler), kind.shape.workgroupSize,
                    kind.isWavefront ? kind.ofIntersection() : kind.features, kind.overlay),
        readsTexels(kind) ? static_cast<uint32_t>(texels_.size()) : 0);
}

void ComputeIntersector::prepare(const KernelKind& kind) {
    isWavefront_ = kind.isWavefront;
    kernel_ = kernelFor(kind);
    kernel_.get();
    if (readsTexels(kind)) bindTexels();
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
    commands.dispatch(
        kernel(), {uniforms_, interop::kWaveOffset + offsetof(interop::Wave, intersectWorkgroups)},
        given);
}

uint64_t ComputeIntersector::itemsOf(const interop::Pass& pass) {
    return uint64_t{pass.pixelCount} << pass.sampleBits;
}

void ComputeIntersector::recordPaths(gpu::Commands& commands, const interop::Pass& pass,
                                     const pool::Dispatch& dispatch) const {
    commands.dispatch(kernel(), dispatch.workgroups, PathArguments{pass, dispatch.job});
}

}  // namespace raypool::render
