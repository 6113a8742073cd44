#version 460
#extension GL_GOOGLE_include_directive : require
// Writes the low and then the high half of each piece's 60-bit Morton code, for a stable sort after
// each. It then makes a leaf of each piece, and last a cluster of each leaf. 30 bits would not
// resolve a model that stands on a wide floor.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { OrderArguments arguments; };
    // clang-format on

#include "build/binary_bvh.glsl"

// Of the lowest ten bits of each.
uint interleave(uvec3 cell) {
    cell &= 0x3ffu;
    cell = (cell | cell << 16) & 0x030000ffu;
    cell = (cell | cell << 8) & 0x0300f00fu;
    cell = (cell | cell << 4) & 0x030c30c3u;
    cell = (cell | cell << 2) & 0x09249249u;
    return cell.x << 2 | cell.y << 1 | cell.z;
}

void main() {
    uint item = itemIndex();
    if (item >= BUILD.leafCount) return;
    if (BUILD.step == kStageClusters) {
        arguments.clusters.at[item] = Cluster(item, item, 0u);
        if (item == 0u) PROGRESS.clusters[0] = BUILD.leafCount;
        return;
    }
    if (BUILD.step == kStageLowKeys) arguments.order.at[item] = item;
    BinaryNode piece = BUILD.nodes.at[BUILD.leafCount + arguments.order.at[item]];
    if (BUILD.step == kStageLeaves) {
        BUILD.nodes.at[item] = piece;
        return;
    }
    uvec3 cell = uvec3(cellOf(0.5 * (piece.lo + piece.hi)));
    arguments.keys.at[item] = interleave(BUILD.step == kStageLowKeys ? cell : cell >> 10);
}
