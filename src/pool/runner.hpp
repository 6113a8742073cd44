#pragma once

#include <cstdint>
#include <functional>

#include "gpu/queue.hpp"
#include "pool/plan.hpp"
#include "pool/trace.hpp"

namespace raypool::pool {

// Of the two builds of a kernel that uses the pool, the one that `device` can run.
inline gpu::Spirv codeFor(const gpu::Device& device, gpu::Spirv usual, gpu::Spirv noBallots) {
    return device.adapter().hasBallots ? usual : noBallots;
}

struct RunStats {
    uint64_t submits = 0;
    uint64_t cutSubmits = 0;  // spoiled by the driver's loop limit, and done again
    double deviceMs = 0;
    double longestSubmitMs = 0;

    void add(double submitMs);
};

// Dispatches a kernel until the pool is dry.
class Runner {
public:
    // Records one dispatch of the kernel, with the job among its arguments.
    using Record = std::function<void(gpu::Commands&, const Dispatch&)>;

    // A kernel compiled with POOL_TRACE needs a `trace`, which must outlive the runner. Throws
    // InvalidArgument for a shape past the pool's limits.
    Runner(gpu::Queue& queue, const Shape& shape, Trace* trace = nullptr);

    const Shape& shape() const { return pacer_.shape(); }

    // Does the items [0, itemCount), and adds its submits to `stats`. If `keepGoing` is set, it is
    // asked after each submit. Returns false if it said no.
    bool run(uint64_t itemCount, const Record& record, RunStats& stats,
             const std::function<bool()>& keepGoing = {});

    // One submit of dispatches that a kernel plans. `record` gets the largest dispatch that one
    // submit allows, whose budget they must share, and `outcome` is asked when they are done.
    void submitChain(const Record& record, const std::function<Outcome()>& outcome,
                     RunStats& stats);

private:
    void addToTrace(const PoolJob& job, double milliseconds);

    gpu::Queue& queue_;
    Pacer pacer_;
    Trace* trace_;
    gpu::Buffer counters_;
    gpu::Buffer countersOnHost_;
};

}  // namespace raypool::pool
