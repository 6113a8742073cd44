#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "gpu/queue.hpp"
#include "interop/film.h"
#include "interop/frame.h"
#include "pool/probe.hpp"
#include "pool/runner.hpp"
#include "raypool/settings.hpp"
#include "render/tuning.hpp"
#include "render/wavefront.hpp"

namespace raypool::render {

pool::Scheduler poolScheduler(Scheduler scheduler);

// The compute kernels of one kind of picture, run through the work pool: kernels/trace_paths.comp
// alone or, where shading is dear, those of a Wavefront.
class TraceKernel {
public:
    explicit TraceKernel(gpu::Queue& queue);

    // From the next `prepare` on, batches go into `trace`, which must last; null ends that. A
    // trace is of whole paths, so there is then no wavefront.
    void recordBatches(pool::Trace* trace);

    // From the next `prepare` on, submits start small again, since a step may cost more.
    void forgetPace() { kernels_ = nullptr; }

    // A kind of picture is compiled once, unless there are more than Tuning::keptKinds.
    void prepare(const interop::Frame& frame, uint32_t features, Scheduler scheduler,
                 const Tuning& tuning);

    // Fills pass.results. The rest is as for pool::Runner::run.
    bool trace(const interop::Pass& pass, pool::RunStats& stats,
               const std::function<bool()>& keepGoing);

    const pool::Findings& findings() const { return findings_; }
    bool usesWavefront() const { return kernels_->shade.has_value(); }
    // Since `prepare`, with Tuning::timesShading.
    double shadeMs() const { return shadeMs_.value_or(0); }
    // Of the kernels last prepared, as gpu::Kernel gives them.
    std::vector<std::pair<std::string, uint64_t>> statistics() const;

private:
    struct Kernels {
        gpu::Kernel trace;
        std::optional<gpu::Kernel> shade;  // these two are a wavefront's
        std::optional<gpu::Kernel> plan;
    };

    void forgetKernels();
    Kernels compile(const std::vector<uint32_t>& constants, bool wavefront, bool timed);

    gpu::Queue& queue_;
    pool::Findings findings_;
    gpu::Buffer uniforms_;
    Wavefront wavefront_;
    pool::Trace* trace_ = nullptr;
    // By their specialization constants, and whether they are a wavefront's.
    std::map<std::pair<std::vector<uint32_t>, bool>, Kernels> compiled_;
    const Kernels* kernels_ = nullptr;  // those last prepared
    std::unique_ptr<pool::Runner> runner_;
    std::optional<double> shadeMs_;
};

}  // namespace raypool::render
