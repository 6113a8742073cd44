#include "render/integrator.hpp"

#include <array>

#include "gpu/ray_support.hpp"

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

bool Integrator::asksDriver(Traversal traversal, const Tuning& tuning) const {
    const gpu::Adapter& adapter = queue_.device().adapter();
    // Overlays and traces show the compute traversal's work.
    if (tuning.overlay != interop::kOverlayNone || trace_) return false;
    if (traversal == Traversal::Driver) return adapter.tracesRays();
    return traversal == Traversal::Auto && adapter.hasRayCores();
}

Intersector& Integrator::intersectorFor(interop::Features features, const Tuning& tuning) {
    if (hasAny(features, interop::kTracedByDriver) &&
        (tuning.launch || !queue_.device().adapter().hasRayQueries))
        return pipeline_;
    if (!compute_) compute_.emplace(queue_, cache_, uniforms_, trace_);
    return *compute_;
}

KernelKind Integrator::kindOf(Intersector& intersector, interop::Features features,
                              const RenderSettings& settings, const Tuning& tuning) const {
    using namespace interop;
    // The choice must not depend on a pass's size or time, since the two may round differently.
    const bool shadingIsDear = hasAny(features, kHasSpecular | kSamplesLights);
    const bool isWavefront = hasAny(features, kTracedByDriver | kIsGuided) ||
                             (trace_ == nullptr && tuning.wavefront.value_or(shadingIsDear));
    // Any cameras will do for a wavefront, where they cost only the first stage anything.
    return {features | onlyIf(isWavefront, kHasDistortion | kHasManyViews),
            intersector.shapeFor(settings.scheduler, tuning), tuning.overlay, isWavefront};
}

void Integrator::startCompiling(interop::Features features, const RenderSettings& settings,
                                const Tuning& tuning) {
    features |= onlyIf(asksDriver(settings.traversal, tuning), interop::kTracedByDriver);
    Intersector& intersector = intersectorFor(features, tuning);
    const KernelKind kind = kindOf(intersector, features, settings, tuning);
    if (kind.isWavefront) wavefront_.kernelsFor(kind);
    intersector.startCompiling(kind);
}

void Integrator::compile(bool isNewKind) {
    const uint64_t before = queue_.device().usage().pipelines;
    if (kind_.isWavefront) wavefront_.use(kind_);
    intersector_->prepare(kind_);
    if (kind_.isWavefront) wavefront_.finishCompiling();
    if (!isNewKind && queue_.device().usage().pipelines == before) return;
    // Some drivers compile a kernel at its first dispatch, which should not be a timed one.
    queue_.submit([&](gpu::Commands& commands) {
        intersector_->recordIdle(commands);
        if (kind_.isWavefront) wavefront_.recordIdle(commands);
    });
}

void Integrator::prepare(Staging staging, const RenderSettings& settings, const Tuning& tuning) {
    if (settings.traversal == Traversal::Driver) gpu::requireRayTracing(queue_.device().adapter());
    staging.features |= onlyIf(asksDriver(settings.traversal, tuning), interop::kTracedByDriver);
    intersector_ = &intersectorFor(staging.features, tuning);
    if (compute_) compute_->setFirstBlas(staging.firstBlas);
    const Uniforms uniforms{staging.frame};
    queue_.stage(uniforms_, 0, std::as_bytes(std::span(&uniforms, 1)));

    const KernelKind kind = kindOf(*intersector_, staging.features, settings, tuning);
    const bool isNewKind = kind != kind_;
    // A budget of traversal steps lasts about as long in any view, guided or not, but a grid's size
    // does not.
    if (!runner_ || kind.unguided() != kind_.unguided() ||
        kind.shape.scheduler == pool::Scheduler::Grid)
        runner_.emplace(queue_, kind.shape, trace_);
    kind_ = kind;
    const bool isPilot = staging.frame.guidings.recordedPaths != 0;
    wavefront_.fit(kind, tuning.waveSlots, hasAny(kind.features, interop::kIsGuided) && !isPilot,
                   settings.bounces);
    shadeMs_ = tuning.timesShading ? std::optional(0.0) : std::nullopt;
    compile(isNewKind);
    if (isNewKind) cache_.trim(size_t{2} * tuning.keptKinds);
}

bool Integrator::trace(const interop::Pass& pass, pool::RunStats& stats,
                       const std::function<bool()>& keepGoing, Sequel* sequel) {
    if (kind_.isWavefront) {
        return wavefront_.trace(pass, *intersector_, runner_.value(), stats, keepGoing,
                                shadeMs_ ? &*shadeMs_ : nullptr, sequel);
    }
    const auto record = [&](gpu::Commands& commands, const pool::Dispatch& dispatch) {
        compute_->recordPaths(commands, pass, dispatch);
    };
    return runner_.value().run(ComputeIntersector::itemsOf(pass), record, stats, keepGoing);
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
