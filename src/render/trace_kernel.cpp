#include "render/trace_kernel.hpp"

#include "interop/features.h"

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

gpu::Spirv tracePathsCode(const gpu::Device& device, const pool::Trace* trace) {
    if (trace == nullptr) return pool::codeFor(device, kTracePaths, kTracePathsNoBallots);
    if (trace->clocked()) return kTracePathsClocked;
    return pool::codeFor(device, kTracePathsTraced, kTracePathsTracedNoBallots);
}

struct Arguments {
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

TraceKernel::TraceKernel(gpu::Queue& queue)
    : queue_(queue),
      findings_(pool::probe(queue)),
      frame_(queue.device(), sizeof(interop::Frame), "the view") {}

void TraceKernel::recordBatches(pool::Trace* trace) {
    trace_ = trace;
    kernels_.clear();
    runner_.reset();
}

void TraceKernel::prepare(const interop::Frame& frame, const std::vector<uint32_t>& variant,
                          Scheduler scheduler, const AdjustShape& adjustShape) {
    const gpu::Device& device = queue_.device();
    queue_.write(frame_, std::as_bytes(std::span(&frame, 1)));
    pool::Shape shape = pool::shapeFor(device.adapter(), findings_, poolScheduler(scheduler));
    // A dispatch ends with the last chunk that was claimed, so dear paths come in small ones.
    const bool isDear = (variant.at(0) & interop::kHasSpecular) != 0;
    if (isDear && scheduler == Scheduler::Pool) shape.chunkBatches = 2;
    if (adjustShape) adjustShape(shape);
    std::vector<uint32_t> constants{static_cast<uint32_t>(shape.scheduler), shape.workgroupSize};
    constants.insert(constants.end(), variant.begin(), variant.end());

    // A budget of traversal steps lasts about as long in any view, but a grid's size does not.
    if (!runner_ || constants != constants_ || runner_->shape() != shape ||
        scheduler == Scheduler::Grid) {
        runner_ = std::make_unique<pool::Runner>(queue_, shape, trace_);
    }
    const auto [entry, isNew] =
        kernels_.try_emplace(constants, device, tracePathsCode(device, trace_), constants, &frame_);
    constants_ = constants;
    if (!isNew) return;
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    const gpu::Kernel& kernel = entry->second;
    queue_.submit([&](gpu::Commands& commands) {
        commands.dispatch(kernel, 1, Arguments{.job = pool::kEmptyJob});
    });
}

bool TraceKernel::trace(const interop::Pass& pass, pool::RunStats& stats,
                        const std::function<bool()>& keepGoing) {
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        commands.dispatch(kernels_.at(constants_), dispatch.workgroups,
                          Arguments{pass, dispatch.job});
    };
    return runner_->run(pass.pixelCount << pass.sampleBits, record, stats, keepGoing);
}

}  // namespace raypool::render
