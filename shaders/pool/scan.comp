#version 460
#extension GL_GOOGLE_include_directive : require
// Stage 0 sums each tile. Stage 1 replaces each value with the sum of all that precede it.

#include "pool/tiles.h"
#include "pool/words.glsl"

layout(local_size_x = kTileLanes) in;
// clang-format off
layout(push_constant) uniform Arguments { ScanArguments scan; };
    // clang-format on

#include "pool/scan.glsl"

void main() {
    PoolWords values = PoolWords(scan.values);
    PoolWords tileSums = PoolWords(scan.tileSums);
    uint tile = scan.firstTile + gl_WorkGroupID.x;
    uint first = tile * kTileSize + gl_LocalInvocationIndex * kTileRun;
    uint end = min(first + kTileRun, scan.count);

    uint sum = 0u;
    for (uint i = first; i < end; ++i) sum += values.at[i];
    Scanned scanned = workgroupScan(sum);
    if (scan.stage == 0u) {
        if (gl_LocalInvocationIndex == 0u) tileSums.at[tile] = scanned.total;
        return;
    }
    sum = scanned.before + (tile == 0u ? 0u : tileSums.at[tile]);
    for (uint i = first; i < end; ++i) {
        uint value = values.at[i];
        values.at[i] = sum;
        sum += value;
    }
}
