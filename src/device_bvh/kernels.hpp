#pragma once

#include "gpu/queue.hpp"
#include "pool/sorter.hpp"

namespace raypool::device_bvh {

// Those of shaders/build.
struct Kernels {
    explicit Kernels(gpu::Queue& queue);

    gpu::Kernel split;
    gpu::Kernel order;
    pool::Sorter sorter;
    gpu::Kernel pair;
    gpu::Kernel merge;
    gpu::Kernel select;
    gpu::Kernel reinsert;
    gpu::Kernel cost;
    gpu::Kernel cut;
    gpu::Kernel encode;
};

}  // namespace raypool::device_bvh
