// A prefix sum over all items, in two dispatches. The first records each tile's sum, and the second
// adds up those before its own. The groups' sums must start at zero. There are two sets of those,
// so that one can be cleared while the other is read.
#ifndef RAYPOOL_BUILD_TILE_SUMS_GLSL
#define RAYPOOL_BUILD_TILE_SUMS_GLSL

#include "build/binary_bvh.glsl"
#include "pool/scan.glsl"

void recordTileSum(uint sum, uint set) {
    if (gl_LocalInvocationIndex != 0u) return;
    BUILD.tileSums.at[tileIndex()] = sum;
    atomicAdd(BUILD.groupSums.at[tileIndex() / kTilesPerGroup * 2u + set], sum);
}

void clearGroupSum(uint set) {
    if (itemIndex() % (kBuildLanes * kTilesPerGroup) == 0u)
        BUILD.groupSums.at[tileIndex() / kTilesPerGroup * 2u + set] = 0u;
}

// The whole workgroup must call it together.
uint sumOfEarlierTiles(uint set) {
    uint tile = tileIndex();
    uint group = tile / kTilesPerGroup;
    uint sum = 0u;
    for (uint i = gl_LocalInvocationIndex; i < group; i += kBuildLanes) {
        sum += BUILD.groupSums.at[2u * i + set];
    }
    for (uint i = group * kTilesPerGroup + gl_LocalInvocationIndex; i < tile; i += kBuildLanes) {
        sum += BUILD.tileSums.at[i];
    }
    return workgroupScan(sum).total;
}

#endif
