#pragma once

#include <vector>

#include "device_bvh/builder.hpp"
#include "gpu/heap.hpp"
#include "pack/soup.hpp"

namespace raypool::render {

// The arrays of one interop::Geometry: of a BLAS, the TLAS or the emitters.
class DeviceSoup {
public:
    void uploadAttributes(gpu::Heap& heap, const pack::Soup& soup);
    void uploadTriangles(gpu::Heap& heap, const pack::Soup& soup);
    void uploadNodes(gpu::Heap& heap, const std::vector<interop::WideNode>& nodes);

    // In place of uploading the triangles and the nodes.
    void adopt(device_bvh::Arrays built);

    const interop::Geometry& geometry() const { return geometry_; }
    const gpu::Block& nodes() const { return nodes_; }
    const gpu::Block& triangles() const { return triangles_; }
    uint64_t bvhBytes() const { return nodes_.bytes() + triangles_.bytes(); }

private:
    void notePlaces();

    interop::Geometry geometry_{};
    gpu::Block nodes_;
    gpu::Block triangles_;
    gpu::Block vertices_;
    std::vector<gpu::Block> attributes_;
};

}  // namespace raypool::render
