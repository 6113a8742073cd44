// The BVHs that a driver builds and walks.
#pragma once

#include <cstdint>
#include <span>

#include "gpu/heap.hpp"

namespace raypool::gpu {

struct AccelerationStructure {
    Block storage;
    Owned<VkAccelerationStructureKHR> handle;
    uint64_t address = 0;  // 0 until it is built
};

// Triangles in a device's memory, which are needed only while their BLAS is built.
struct TriangleRun {
    uint64_t corners;  // three for each triangle, and each begins with three floats
    uint32_t cornerStride;
    uint32_t count;
    bool isOpaque;  // so that rays need not ask a shader

    bool operator==(const TriangleRun&) const = default;
};

enum class BlasWork {
    Build,
    BuildForRefits,
    Refit,  // of the runs that it was built from, whose corners have moved
};

struct BlasJob {
    AccelerationStructure* blas;
    std::span<const TriangleRun> runs;
    BlasWork work;
};

// The driver builds a BLAS in one submit, which must end before a watchdog does.
constexpr uint32_t kMostTrianglesPerDriverBlas = 1u << 22;

void buildBlases(Heap& heap, std::span<const BlasJob> jobs);

// `instances` is the address of so many VkAccelerationStructureInstanceKHR.
void buildTlas(Heap& heap, AccelerationStructure& tlas, uint64_t instances, uint32_t count);

}  // namespace raypool::gpu
