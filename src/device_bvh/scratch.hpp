#pragma once

#include <cstdint>

#include "gpu/buffer.hpp"

namespace raypool::device_bvh {

// A build's working arrays, as addresses. They share two buffers, since allocating is slow.
struct Scratch {
    Scratch(const gpu::Device& device, uint32_t triangles);

    gpu::Buffer tree;  // begins with the interop::BuildProgress
    uint64_t nodes;
    uint64_t plans;

    gpu::Buffer phase;  // these arrays while clusters merge, and then the branches
    uint64_t clusters;
    uint64_t survivors;
    uint64_t costs;
    uint64_t partners;
    uint64_t tileSums;
    uint64_t groupSums;
};

}  // namespace raypool::device_bvh
