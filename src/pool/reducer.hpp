#pragma once

#include <cstdint>

#include "gpu/queue.hpp"
#include "pool/reduce.h"

namespace raypool::pool {

// Runs a kernel that is built on pool/reduce.glsl.
class Reducer {
public:
    Reducer(gpu::Queue& queue, gpu::Spirv code);

    // The kernel's push constants are its ReduceJob, and then `source`.
    template <typename Source>
    Summary reduce(uint64_t count, const Source& source) {
        struct {
            ReduceJob job;
            Source source;
        } arguments{firstStage(count), source};
        queue_.submit([&](gpu::Commands& commands) {
            commands.dispatch(kernel_, kReduceWorkgroups, arguments);
            commands.barrier();
            arguments.job.stage = 1;
            commands.dispatch(kernel_, 1, arguments);
        });
        return queue_.download<Summary>(summaries_)[0];
    }

private:
    ReduceJob firstStage(uint64_t count) const;

    gpu::Queue& queue_;
    gpu::Kernel kernel_;
    gpu::Buffer summaries_;
};

}  // namespace raypool::pool
