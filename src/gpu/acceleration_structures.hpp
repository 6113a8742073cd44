#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/queue.hpp"

namespace raypool::gpu {

// Triangles in a device's memory, which are needed only while their BVH is built.
struct TrianglePart {
    uint64_t vertices;  // each begins with three floats
    uint32_t vertexStride;
    uint32_t vertexCount;
    uint64_t indices;  // three words for each triangle
    uint32_t triangleCount;
    bool isOpaque;  // so that rays need not call the any-hit shader
};

// A driver's acceleration structures: a BVH for each mesh, and one over their instances.
class AccelerationStructures {
public:
    using Mesh = std::vector<TrianglePart>;

    // Each instance's accelerationStructureReference is an index into `meshes`.
    AccelerationStructures(Queue& queue, std::span<const Mesh> meshes,
                           std::vector<VkAccelerationStructureInstanceKHR> instances);

    VkAccelerationStructureKHR top() const { return bvhs_.back().get(); }

private:
    struct Plan;
    void build(Queue& queue, std::span<Plan> plans);

    std::vector<Buffer> storage_;
    std::vector<Owned<VkAccelerationStructureKHR>> bvhs_;
};

}  // namespace raypool::gpu
