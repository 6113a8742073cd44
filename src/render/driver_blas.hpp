#pragma once

#include <vector>

#include "gpu/acceleration_structures.hpp"
#include "pack/soup.hpp"

namespace raypool::render {

// What a BLAS holds in place of raypool's nodes when the driver walks it. Its triangles stay in
// the order of their slots, and the driver reads them where they lie.
struct DriverBlas {
    std::vector<uint32_t> slotSizes;     // in triangles
    std::vector<gpu::TriangleRun> runs;  // that `structure` was built from
    gpu::AccelerationStructure structure;
    bool hasNewPose = false;
};

std::vector<uint32_t> slotSizesOf(const pack::Soup& soup, size_t slots);

// Posing walks a mesh's nodes, to move its triangles and to find its bounds. These nodes serve for
// that alone: they take the triangles as they come, so they cost no sorting.
std::vector<interop::WideNode> nodesInOrder(size_t triangles);

}  // namespace raypool::render
