#include "render/trace_kernel.hpp"

#include <array>

#include "core/tasks.hpp"
#include "interop/features.h"
#include "render/kernel_code.hpp"

namespace raypool::render {
namespace {

struct Arguments {
    interop::Pass pass;
    pool::PoolJob job;
};

struct Uniforms {
    interop::Frame frame;
    std::array<std::byte, interop::kWaveOffset - sizeof(interop::Frame)> padding;
    interop::Wave wave;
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
      uniforms_(queue.device(), sizeof(Uniforms), "the view"),
      wavefront_(queue, uniforms_) {}

void TraceKernel::recordBatches(pool::Trace* trace) {
    trace_ = trace;
    forgetKernels();
}

void TraceKernel::forgetKernels() {
    compiled_.clear();
    kernels_ = nullptr;
}

TraceKernel::Kernels TraceKernel::compile(const std::vector<uint32_t>& constants, bool wavefront,
                                          bool timed) {
    const gpu::Device& device = queue_.device();
    const auto make = [&](gpu::Spirv code) {
        return gpu::Kernel(device, code, constants, &uniforms_);
    };
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    if (!wavefront) {
        Kernels kernels{make(tracePathsCode(device, timed, trace_))};
        queue_.submit([&](gpu::Commands& commands) {
            commands.dispatch(kernels.trace, 1, Arguments{.job = pool::kEmptyJob});
        });
        return kernels;
    }
    auto tracing = startTask([&] { return make(traceRaysCode(device, timed)); });
    gpu::Kernel shade = make(shadeHitsCode());
    Kernels kernels{tracing.get(), std::nullopt,
                    gpu::Kernel(device, planWaveCode(), {constants[0]})};
    queue_.submit([&](gpu::Commands& commands) {
        const interop::WaveArguments empty{.wave = uniforms_.address() + interop::kWaveOffset};
        commands.dispatch(kernels.trace, 1, empty);
        commands.dispatch(shade, 1, empty);
    });
    kernels.shade = std::move(shade);
    return kernels;
}

void TraceKernel::prepare(const interop::Frame& frame, uint32_t features, Scheduler scheduler,
                          const Tuning& tuning) {
    const Uniforms uniforms{frame};
    queue_.write(uniforms_, std::as_bytes(std::span(&uniforms, 1)));
    const bool shadingIsDear = (features & (interop::kHasSpecular | interop::kSamplesLights)) != 0;
    // The choice must not depend on a pass's size or time, since the two may round differently.
    const bool wavefront = trace_ == nullptr && tuning.wavefront.value_or(shadingIsDear);
    wavefront_.fit(features, tuning.overlay, tuning.waveSlots);
    shadeMs_ = tuning.timesShading ? std::optional(0.0) : std::nullopt;

    pool::Shape shape =
        pool::shapeFor(queue_.device().adapter(), findings_, poolScheduler(scheduler));
    // A dispatch ends with the last chunk that was claimed, and rays are dear.
    if (scheduler == Scheduler::Pool) shape.chunkBatches = 2;
    if (tuning.adjustShape) tuning.adjustShape(shape);
    const std::pair key(std::vector{static_cast<uint32_t>(shape.scheduler), shape.workgroupSize,
                                    features, tuning.overlay},
                        wavefront);
    auto entry = compiled_.find(key);
    // A budget of traversal steps lasts about as long in any view, but a grid's size does not.
    if (entry == compiled_.end() || &entry->second != kernels_ || runner_->shape() != shape ||
        scheduler == Scheduler::Grid) {
        runner_ = std::make_unique<pool::Runner>(queue_, shape, trace_);
    }
    if (entry == compiled_.end()) {
        if (compiled_.size() >= tuning.keptKinds) forgetKernels();
        const bool timed = tuning.overlay == interop::kOverlayTime;
        entry = compiled_.emplace(key, compile(key.first, wavefront, timed)).first;
    }
    kernels_ = &entry->second;
}

bool TraceKernel::trace(const interop::Pass& pass, pool::RunStats& stats,
                        const std::function<bool()>& keepGoing) {
    const auto& [trace, shade, plan] = *kernels_;
    if (shade && plan) {
        return wavefront_.trace(pass, {*plan, trace, *shade}, *runner_, stats, keepGoing,
                                shadeMs_ ? &*shadeMs_ : nullptr);
    }
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        commands.dispatch(kernels_->trace, dispatch.workgroups, Arguments{pass, dispatch.job});
    };
    return runner_->run(pass.pixelCount << pass.sampleBits, record, stats, keepGoing);
}

std::vector<std::pair<std::string, uint64_t>> TraceKernel::statistics() const {
    auto counts = kernels_->trace.statistics();
    if (const auto& shade = kernels_->shade) {
        for (const auto& [name, count] : shade->statistics())
            counts.emplace_back("Shading: " + name, count);
    }
    return counts;
}

}  // namespace raypool::render
