#version 460
#extension GL_GOOGLE_include_directive : require
// Lists the nodes that will try to move: those with the largest parents, which have the most to
// gain. The stages count the inner nodes by area, find how small a parent may be, and make the
// list.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { MoveArguments arguments; };
    // clang-format on

#include "build/binary_bvh.glsl"

shared uint tileCounts[kAreaBins];

uint binOf(BinaryNode node) {
    return min(floatBitsToUint(abs(halfArea(node))) >> 21, kAreaBins - 1u);
}

bool isInner(uint item) {
    return item + 1u < BUILD.leafCount;
}

// The whole workgroup must call it together.
void binAreas(uint item) {
    for (uint bin = gl_LocalInvocationIndex; bin < kAreaBins; bin += kBuildLanes)
        tileCounts[bin] = 0u;
    barrier();
    if (isInner(item)) atomicAdd(tileCounts[binOf(BUILD.nodes.at[BUILD.leafCount + item])], 1u);
    barrier();
    for (uint bin = gl_LocalInvocationIndex; bin < kAreaBins; bin += kBuildLanes) {
        if (tileCounts[bin] != 0u) atomicAdd(PROGRESS.areaCounts[bin], tileCounts[bin]);
    }
}

void chooseBin() {
    uint least = kAreaBins;
    uint moves = 0u;
    for (uint bin = kAreaBins; bin-- > 0u;) {
        moves += 2u * PROGRESS.areaCounts[bin];
        if (moves <= arguments.mostMoves) least = bin;
    }
    PROGRESS.leastBin = least;
}

void listMoves(uint item) {
    arguments.claims.at[item] = 0u;
    arguments.claims.at[BUILD.leafCount + item] = 0u;
    arguments.stamps.at[item] = 0u;
    if (!isInner(item)) return;
    BinaryNode parent = BUILD.nodes.at[BUILD.leafCount + item];
    if (binOf(parent) < PROGRESS.leastBin) return;
    uint place = atomicAdd(PROGRESS.moves, 2u);
    arguments.moves.at[place].node = parent.left;
    arguments.moves.at[place + 1u].node = parent.right;
}

void main() {
    uint item = itemIndex();
    if (BUILD.step == kStageBinAreas) {
        binAreas(item);
    } else if (BUILD.step == kStageChooseBin) {
        if (item == 0u) chooseBin();
    } else if (item < BUILD.leafCount) {
        listMoves(item);
    }
}
