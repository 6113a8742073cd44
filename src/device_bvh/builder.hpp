#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <span>

#include "core/bounds.hpp"
#include "device_bvh/kernels.hpp"
#include "gpu/queue.hpp"
#include "interop/geometry.h"

namespace raypool::device_bvh {

// The triangles that need a BVH. Their coordinates must be below 1e30 in size.
struct Job {
    std::span<const interop::Triangle> triangles;
    std::span<const glm::uvec4> vertices;  // of each triangle
    Bounds bounds;
    float triangleCost = 0.5f;  // of one triangle test, where one wide node costs 1
    // Then a triangle may be in several leaves, as with bvh::Effort::Thorough. As there, one whose
    // last two corners are equal stands for a box, and stays whole.
    bool cutsTriangles = true;
};

// Those of an interop::Geometry: the nodes, and the job's arrays in the order of the leaves.
struct Arrays {
    gpu::Buffer nodes;
    gpu::Buffer triangles;
    gpu::Buffer vertices;
    uint32_t nodeCount = 0;  // their buffer may have a little more room
    double seconds = 0;      // that the build took, but for sending the job's arrays
};

// Builds wide BVHs on a device. It cuts the worst triangles, sorts by Morton code, merges clusters,
// moves subtrees, and takes the collapse of least cost.
//
// A driver takes nearly as long to allocate and free the memory as the kernels take to run. So
// other threads allocate while the job's arrays are sent, and free while the caller goes
// on.
class Builder {
public:
    // `tilesPerSubmit` is for tests; 0 suits the device.
    explicit Builder(gpu::Queue& queue, uint32_t tilesPerSubmit = 0);

    // Empty if the device is short of memory. The nodes' order within a level may differ between
    // runs, but not the BVH's shape.
    std::optional<Arrays> build(const Job& job);

    // Returns once the memory that the last build worked in is free.
    void finishFreeing();

private:
    Arrays buildOrThrow(const Job& job);

    gpu::Queue& queue_;
    uint32_t tilesPerSubmit_;
    std::optional<Kernels> kernels_;  // made by the first build
    std::future<void> freeing_;
};

}  // namespace raypool::device_bvh
