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

namespace raypool::render {

pool::Scheduler poolScheduler(Scheduler scheduler);

// kernels/trace_paths.comp, compiled for one kind of picture and run through the work pool.
class TraceKernel {
public:
    using AdjustShape = std::function<void(pool::Shape&)>;

    explicit TraceKernel(gpu::Queue& queue);

    // From the next `prepare` on, batches go into `trace`, which must last; null ends that.
    void recordBatches(pool::Trace* trace);

    // `variant` holds the specialization constants from 2 on. Each set of constants is compiled
    // once.
    void prepare(const interop::Frame& frame, const std::vector<uint32_t>& variant,
                 Scheduler scheduler, const AdjustShape& adjustShape);

    // Fills pass.results. The rest is as for pool::Runner::run.
    bool trace(const interop::Pass& pass, pool::RunStats& stats,
               const std::function<bool()>& keepGoing);

    // Of the kernel last prepared, as gpu::Kernel gives them.
    std::vector<std::pair<std::string, uint64_t>> statistics() const {
        return kernels_.at(constants_).statistics();
    }

private:
    gpu::Queue& queue_;
    pool::Findings findings_;
    gpu::Buffer frame_;
    pool::Trace* trace_ = nullptr;
    std::map<std::vector<uint32_t>, gpu::Kernel> kernels_;  // by their constants
    std::vector<uint32_t> constants_;                       // of the one last prepared
    std::unique_ptr<pool::Runner> runner_;
};

}  // namespace raypool::render
