#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "render/compute_intersector.hpp"
#include "render/device_scene.hpp"
#include "render/pipeline_intersector.hpp"
#include "render/wavefront.hpp"

namespace raypool::render {

// Turns a pass's paths into results, in stages: generate, intersect and shade. Where shading is
// dear each is a kernel of a Wavefront, and elsewhere they are all one kernel.
class Integrator {
public:
    explicit Integrator(gpu::Queue& queue);

    // From the next `prepare` on, batches go into `trace`, which must last; null ends that. A
    // trace is of whole paths, so there is then no wavefront.
    void recordBatches(pool::Trace* trace);

    // From the next `prepare` on, submits start small again, since a step may cost more.
    void forgetPace() { runner_.reset(); }

    // Starts to compile, on other threads, what a `prepare` with these features will need. The
    // picture in hand can go on meanwhile.
    void startCompiling(interop::Features features, const RenderSettings& settings,
                        const Tuning& tuning);

    // Whether such a picture is traced by the driver, and so needs the driver's BVHs.
    bool asksDriver(Traversal traversal, const Tuning& tuning) const;

    // Compiles a kind of picture once, unless there are more than Tuning::keptKinds. The scene's
    // BVHs need not be finished.
    void prepare(Staging staging, const RenderSettings& settings, const Tuning& tuning);

    // Fills pass.results, and may run `sequel` too. The rest is as for pool::Runner::run.
    bool trace(const interop::Pass& pass, pool::RunStats& stats,
               const std::function<bool()>& keepGoing, Sequel* sequel = nullptr);

    KernelCache& kernels() { return cache_; }

    bool usesWavefront() const { return kind_.isWavefront; }
    // Since `prepare`, with Tuning::timesShading.
    double shadeMs() const { return shadeMs_.value_or(0); }

    // These two need the compute traversal to have been prepared.
    const pool::Findings& findings() const { return compute_->findings(); }
    std::vector<std::pair<std::string, uint64_t>> statistics() const;  // as gpu::Kernel gives them

private:
    Intersector& intersectorFor(interop::Features features, const Tuning& tuning);
    KernelKind kindOf(Intersector& intersector, interop::Features features,
                      const RenderSettings& settings, const Tuning& tuning) const;
    void compile(bool isNewKind);

    gpu::Queue& queue_;
    gpu::Buffer uniforms_;
    KernelCache cache_{queue_.device(), uniforms_};
    Wavefront wavefront_{queue_, cache_, uniforms_};
    pool::Trace* trace_ = nullptr;
    std::optional<ComputeIntersector> compute_;  // made when first needed
    PipelineIntersector pipeline_{queue_, cache_, uniforms_};
    Intersector* intersector_ = nullptr;
    KernelKind kind_;
    std::optional<pool::Runner> runner_;
    std::optional<double> shadeMs_;
};

}  // namespace raypool::render
