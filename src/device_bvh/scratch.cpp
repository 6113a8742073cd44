#include "device_bvh/scratch.hpp"

#include "device_bvh/dispatches.hpp"
#include "interop/build.h"

namespace raypool::device_bvh {

Scratch::Scratch(const gpu::Device& device, uint32_t triangles) {
    const uint64_t count = std::max(triangles, 1u);
    uint64_t bytes = 0;
    const auto take = [&](uint64_t size) {
        const uint64_t offset = bytes;
        bytes += (size + 255) / 256 * 256;
        return offset;
    };

    take(sizeof(interop::BuildProgress));
    nodes = take(2 * count * sizeof(interop::BinaryNode));
    plans = take(count * sizeof(interop::CollapsePlan));
    tree = gpu::Buffer(device, bytes, "building the scene's BVH");
    for (uint64_t* array : {&nodes, &plans}) *array += tree.address();

    bytes = 0;
    clusters = take(count * sizeof(interop::Cluster));
    survivors = take(count * sizeof(interop::Cluster));
    costs = take(count * sizeof(interop::CollapseCosts));
    partners = take(count * sizeof(uint32_t));
    tileSums = take(tilesFor(triangles) * sizeof(uint32_t));
    groupSums = take((tilesFor(triangles) / interop::kTilesPerGroup + 1) * sizeof(uint32_t));
    phase = gpu::Buffer(device, std::max(bytes, count * sizeof(interop::Branch)),
                        "building the scene's BVH");
    for (uint64_t* array : {&clusters, &survivors, &costs, &partners, &tileSums, &groupSums})
        *array += phase.address();
}

}  // namespace raypool::device_bvh
