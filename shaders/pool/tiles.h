// The arguments of scan.comp and sort.comp, in which a workgroup has one tile of an array and each
// lane a run of that tile. Compiled as C++ and as GLSL.
#ifndef RAYPOOL_POOL_TILES_H
#define RAYPOOL_POOL_TILES_H

#include "pool/job.h"

POOL_SHARED_BEGIN

const uint kTileLanes = 64;
const uint kTileRun = 16;
const uint kTileSize = kTileLanes * kTileRun;

const uint kSortDigitBits = 4;
const uint kSortDigits = 1u << kSortDigitBits;

struct ScanArguments {
    PoolPointer values;
    PoolPointer tileSums;  // written by the first stage, and scanned before the second
    uint count;
    uint stage;
    uint firstTile;
};

struct SortArguments {
    PoolPointer keys;
    PoolPointer values;
    PoolPointer sortedKeys;
    PoolPointer sortedValues;
    PoolPointer places;  // [row][digit][tile]: counts after the first stage, scanned for the second
    uint rowLength;
    uint tilesPerRow;
    uint shift;  // of this pass's digit
    uint stage;
    uint firstTile;
};

POOL_SHARED_END

#endif
