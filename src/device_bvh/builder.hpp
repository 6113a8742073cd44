#pragma once

#include <cstdint>
#include <optional>

#include "core/bounds.hpp"
#include "gpu/queue.hpp"
#include "pool/sorter.hpp"

namespace raypool::device_bvh {

// Those of interop::Geometry that a BVH adds to or reorders.
struct Arrays {
    gpu::Buffer nodes;
    gpu::Buffer triangles;
    gpu::Buffer vertices;
};

// The triangles that need a BVH. Their coordinates must be below 1e30 in size.
struct Job {
    uint32_t first = 0;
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

    // A copy of `arrays` with the job's triangles and their vertices in leaf order. The BVH's root
    // replaces the first node, which must exist, and its other nodes follow the last. Their order
    // within a level may differ between runs, but not the BVH's shape.
    Arrays build(const Arrays& arrays, const Job& job);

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
