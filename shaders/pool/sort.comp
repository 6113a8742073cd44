#version 460
#extension GL_GOOGLE_include_directive : require
// One pass of a stable radix sort. Stage 0 counts each tile's digits, and stage 1 moves the pairs.
// Lanes past the end of a row have empty runs, but stay for the barriers, which no ragged loop has.

#include "pool/tiles.h"
#include "pool/words.glsl"

layout(local_size_x = kTileLanes) in;
// clang-format off
layout(push_constant) uniform Arguments { SortArguments sort; };
    // clang-format on

#include "pool/scan.glsl"

// [digit][lane], and the tile's total last. In that order, its prefix sums sort the tile.
shared uint ranks[kSortDigits * kTileLanes + 1u];

uint digitOf(uint key) {
    return key >> sort.shift & (kSortDigits - 1u);
}

// The whole workgroup must call it together.
void rankRun(uint first, uint end) {
    uint lane = gl_LocalInvocationIndex;
    for (uint digit = 0u; digit < kSortDigits; ++digit) ranks[digit * kTileLanes + lane] = 0u;
    for (uint i = first; i < end; ++i) {
        ++ranks[digitOf(PoolWords(sort.keys).at[i]) * kTileLanes + lane];
    }
    barrier();

    uint share = lane * kSortDigits;
    uint sum = 0u;
    for (uint i = share; i < share + kSortDigits; ++i) sum += ranks[i];
    Scanned scanned = workgroupScan(sum);
    sum = scanned.before;
    for (uint i = share; i < share + kSortDigits; ++i) {
        uint count = ranks[i];
        ranks[i] = sum;
        sum += count;
    }
    if (lane == 0u) ranks[kSortDigits * kTileLanes] = scanned.total;
    barrier();
}

shared uint digitOffsets[kSortDigits];  // from a rank in the tile to a place in the array

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint row = (sort.firstTile + gl_WorkGroupID.x) / sort.tilesPerRow;
    uint tile = (sort.firstTile + gl_WorkGroupID.x) % sort.tilesPerRow;
    uint size = min(sort.rowLength - tile * kTileSize, kTileSize);
    uint run = (size + kTileLanes - 1u) / kTileLanes;
    uint start = row * sort.rowLength + tile * kTileSize;
    uint first = start + lane * run;
    uint end = min(first + run, start + size);
    rankRun(first, end);

    if (lane < kSortDigits) {
        PoolWords places = PoolWords(sort.places);
        uint slot = (row * kSortDigits + lane) * sort.tilesPerRow + tile;
        uint rank = ranks[lane * kTileLanes];
        if (sort.stage == 0u) {
            places.at[slot] = ranks[(lane + 1u) * kTileLanes] - rank;
        } else {
            digitOffsets[lane] = places.at[slot] - rank;
        }
    }
    barrier();
    if (sort.stage == 0u) return;

    for (uint i = first; i < end; ++i) {
        uint key = PoolWords(sort.keys).at[i];
        uint place = digitOffsets[digitOf(key)] + ranks[digitOf(key) * kTileLanes + lane]++;
        PoolWords(sort.sortedKeys).at[place] = key;
        PoolWords(sort.sortedValues).at[place] = PoolWords(sort.values).at[i];
    }
}
