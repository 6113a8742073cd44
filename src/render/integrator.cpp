#include "render/integrator.hpp"

#include <array>

namespace raypool::render {
namespace {

struct Uniforms {
    interop::Frame frame;
    std::array<std::byte, interop::kWaveOffset - sizeof(interop::Frame)> padding;
    interop::Wave wave;
};

}  // namespace

Integrator::Integrator(gpu::Queue& queue)
    : queue_(queue), uniforms_(queue.device(), sizeof(Uniforms), "the view") {}

void Integrator::recordBatches(pool::Trace* trace) {
    trace_ = trace;
    forgetPace();
}

void Integrator::compile() try {
    const uint64_t before = queue_.device().usage().pipelines;
    if (kind_.isWavefront) wavefront_.startCompiling(kind_);
    intersector_->prepare(kind_);
    if (kind_.isWavefront) wavefront_.finishCompiling();
    if (queue_.device().usage().pipelines == before) return;
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    queue_.submit([&](gpu::Commands& commands) {
        intersector_->recordIdle(commands);
        if (kind_.isWavefront) wavefront_.recordIdle(commands);
    });
} catch (...) {
    cache_.clear();  // or it would give the same failure again
    throw;
}

void Integrator::prepare(const DeviceScene& scene, Staging staging, const RenderSettings& settings,
                         const Tuning& tuning) {
    using namespace interop;
    // Overlays show the compute traversal's work.
    if (settings.traversal == Traversal::Driver && tuning.overlay == kOverlayNone) {
        staging.frame.driverNames = driver_.follow(scene, tuning);
        staging.features |= kTracedByDriver;
        intersector_ = &driver_;
    } else {
        if (!compute_) compute_.emplace(queue_, cache_, uniforms_, trace_);
        intersector_ = &*compute_;
    }
    const Uniforms uniforms{staging.frame};
    queue_.stage(uniforms_, 0, std::as_bytes(std::span(&uniforms, 1)));

    // The choice must not depend on a pass's size or time, since the two may round differently.
    const bool shadingIsDear = hasAny(staging.features, kHasSpecular | kSamplesLights);
    const bool isWavefront = trace_ == nullptr && tuning.wavefront.value_or(shadingIsDear);
    // Any cameras will do for a wavefront, where they cost only the first stage anything.
    const KernelKind kind{staging.features | onlyIf(isWavefront, kHasDistortion | kHasManyViews),
                          intersector_->shapeFor(settings.scheduler, tuning), tuning.overlay,
                          isWavefront};
    // A budget of traversal steps lasts about as long in any view, but a grid's size does not.
    if (!runner_ || kind != kind_ || kind.shape.scheduler == pool::Scheduler::Grid)
        runner_.emplace(queue_, kind.shape, trace_);
    if (kind != kind_ && cache_.size() >= size_t{2} * tuning.keptKinds) cache_.clear();
    kind_ = kind;
    wavefront_.fit(kind, tuning.waveSlots);
    shadeMs_ = tuning.timesShading ? std::optional(0.0) : std::nullopt;
    compile();
}

bool Integrator::trace(const interop::Pass& pass, pool::RunStats& stats,
                       const std::function<bool()>& keepGoing) {
    if (kind_.isWavefront) {
        return wavefront_.trace(pass, *intersector_, runner_.value(), stats, keepGoing,
                                shadeMs_ ? &*shadeMs_ : nullptr);
    }
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        intersector_->recordPaths(commands, pass, dispatch);
    };
    return runner_.value().run(intersector_->itemsOf(pass), record, stats, keepGoing);
}

std::vector<std::pair<std::string, uint64_t>> Integrator::statistics() const {
    auto counts = compute_->kernel().statistics();
    if (kind_.isWavefront) {
        for (const auto& [name, count] : wavefront_.shadingKernel().statistics())
            counts.emplace_back("Shading: " + name, count);
    }
    return counts;
}

}  // namespace raypool::render
