#pragma once

#include <cstdint>
#include <optional>

#include "core/bounds.hpp"
#include "gpu/queue.hpp"
#include "pool/sorter.hpp"

namespace raypool::device_bvh {

// Those of an interop::Geometry that a build makes or reorders.
struct Arrays {
    gpu::Buffer nodes;
    gpu::Buffer triangles;
    gpu::Buffer vertices;
};

// The triangles that need a BVH. Their coordinates must be below 1e30 in size.
struct Job {
    uint64_t triangles = 0;  // these two are addresses
    uint64_t vertices = 0;
    uint32_t count = 0;
    Bounds bounds;
    float triangleCost = 0.5f;  // of one triangle test, where one wide node costs 1
};

// Whether a build can expect to find room on the device.
bool fits(const gpu::Adapter& adapter, uint64_t triangles);

// Builds wide BVHs on a device: a Morton sort, clustering, and the collapse of least cost.
class Builder {
public:
    // `tilesPerSubmit` is for tests; 0 suits the device.
    explicit Builder(gpu::Queue& queue, uint32_t tilesPerSubmit = 0);

    // The nodes, and copies of the job's arrays in the order of the leaves. The nodes' order within
    // a level may differ between runs, but not the BVH's shape.
    Arrays build(const Job& job);

private:
    class Build;

    struct Kernels {
        explicit Kernels(gpu::Queue& queue);

        pool::Sorter sorter;
        gpu::Kernel order;
        gpu::Kernel pair;
        gpu::Kernel merge;
        gpu::Kernel cut;
        gpu::Kernel encode;
    };

    gpu::Queue& queue_;
    uint32_t tilesPerSubmit_;
    std::optional<Kernels> kernels_;  // made by the first build
};

}  // namespace raypool::device_bvh
