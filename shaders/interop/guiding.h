// What a pilot learns of a view, and how. docs/guiding.md explains the method.
#ifndef RAYPOOL_INTEROP_GUIDING_H
#define RAYPOOL_INTEROP_GUIDING_H

#include "interop/film.h"
#include "interop/geometry.h"

INTEROP_BEGIN

// A warp is a quadtree over the unit square. Node i has the children 4i + 1 to 4i + 4.
const uint kWarpDepth = 4;
const uint kWarpBins = 256;
const uint kWarpNodes = 85;
const uint kBounceWarp = 0;  // of the numbers that give a diffuse bounce its direction
const uint kLightWarp = 1;   // of those that choose a light

// What is known of one patch of the scene. Light is measured in units of the picture's level.
struct GuidingCell {
    // The root mean square of the light that each kind of bounce brings, for a throughput of 1.
    float diffuse;
    float glossy;
    float lightDeviation;  // the demand of light samples, from their standard deviation
    float visibility;      // the root of the share of its square that passes the shadow ray
    float deviationShare;  // of a bounce's root mean square, the part that is standard deviation
    float mean;            // of what a bounce brings
    uint warps[2 * kWarpNodes];
};
INTEROP_SIZE(GuidingCell, 704)

// A hash table for each size of cell gives a point's cell, or 0: the one for all other points.
const uint kGridLevels = 4;
const uint kGridSlots = 1u << 17;

// A path is split into at most 2 to this power branches.
const uint kMostSplitBits = 4;

// What a pilot's path did where it scattered. Light is the sum of the channels.
struct VertexRecord {
    vec3 position;
    uint side;          // 1 + the key of its normal; 0 if there is no such vertex
    uint throughputs;   // the expected ones of a diffuse and a glossy bounce, as two halves
    float lightBefore;  // that the path had gathered
    uint lightChoice;   // these two are as packChoice gives them
    uint bounceChoice;
    float unshadowed;  // the light sample's, before roulette
    float lit;         // what that sample added
};
INTEROP_SIZE(VertexRecord, 40)

const uint kRecordedVertices = 5;

// A tile is 8 × 8 pixels of the pilot's own picture, and so a run of its paths.
const uint kTileSide = 8;

struct TileSums {
    float light;
    float scatteredLight;  // that is, not seen directly
    float scatteringPaths;
    float demand;  // for branches at the first vertex, before Guiding::effort
};
INTEROP_SIZE(TileSums, 16)

// Each cell has this many sums: three for each bin of each warp, and a few more.
const uint kCellSums = 2 * 3 * kWarpBins + 9;

INTEROP_WRITABLE_ARRAY(GridArray, uint, 4)
INTEROP_WRITABLE_ARRAY(GuidingCellArray, GuidingCell, 16)
INTEROP_WRITABLE_ARRAY(VertexRecordArray, VertexRecord, 8)
INTEROP_WRITABLE_ARRAY(TileSumsArray, TileSums, 16)
INTEROP_WRITABLE_ARRAY(CellSumArray, uvec2, 8)
INTEROP_ARRAY(WorthArray, float, 4)

// Of one view.
struct Guiding {
    GridArray grid;
    GuidingCellArray cells;
    WorthArray worths;  // of each tile: how much an error there shows
    uvec2 tiles;
    // At a distance d from the eye, the finest cells are about cellSize + d cellSlope wide.
    vec3 eye;
    float cellSize;
    float cellSlope;
    float level;      // the picture's usual light, as a sum of channels
    float effort;     // scales every rate of roulette and splitting
    float leastRate;  // times the throughput; it bounds a path's weight where nothing is known
};
INTEROP_SIZE(Guiding, 64)

INTEROP_ARRAY(GuidingArray, Guiding, 16)

struct Guidings {
    Guiding first;  // again, where reading it costs nothing
    GuidingArray all;
    VertexRecordArray records;  // these two are a pilot's: a plane of records for each vertex
    uint recordedPaths;
    uint padding;
};
INTEROP_SIZE(Guidings, 88)

const uint kLearnSurveysTiles = 0;
const uint kLearnCountsVertices = 1;
const uint kLearnTalliesWholePaths = 2;  // for when the cells know nothing yet
const uint kLearnTalliesVertices = 3;
const uint kLearnFitsCells = 4;
const uint kLearnMeasuresDemand = 5;

const uint kLearnWorkgroup = 64;

struct LearnArguments {
    Guiding guiding;  // that is being learned
    VertexRecordArray records;
    PathResultArray results;
    TileSumsArray tiles;
    CellSumArray sums;
    GridArray counts;  // a word for each slot of the grid, and then the count of cells
    uint recordedPaths;
    uint step;
    uint level;  // of the grid
    uint first;  // of the step's items
    uint count;
    uint padding;
};
INTEROP_SIZE(LearnArguments, 128)

INTEROP_END

#endif
