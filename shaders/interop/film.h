#ifndef RAYPOOL_INTEROP_FILM_H
#define RAYPOOL_INTEROP_FILM_H

#include "interop/types.h"

INTEROP_BEGIN

// What one path found.
struct PathResult {
    vec3 radiance;
    uint rays;
};
INTEROP_SIZE(PathResult, 16)

struct FilmPixel {
    vec3 sum;
    uint samples;  // those that were finite
};
INTEROP_SIZE(FilmPixel, 16)

// Counts as their low and high words.
struct FilmTotals {
    uvec2 rays;
    uvec2 nonfiniteSamples;
};
INTEROP_SIZE(FilmTotals, 16)

INTEROP_WRITABLE_ARRAY(PathResultArray, PathResult, 16)
INTEROP_WRITABLE_ARRAY(FilmPixelArray, FilmPixel, 16)
INTEROP_WRITABLE_ARRAY(RoundingArray, vec3, 4)
INTEROP_WRITABLE_ARRAY(FilmTotalsArray, FilmTotals, 16)

// 2^sampleBits samples of each of a run of pixels, in strip order. Item i of the pass is one path,
// of its pixel i >> sampleBits, so the lanes of a subgroup start with nearly the same ray.
struct Pass {
    PathResultArray results;  // one for each item
    uint firstPixel;
    uint pixelCount;
    uint firstSample;
    uint sampleBits;
};
INTEROP_SIZE(Pass, 24)

const uint kAccumulateWorkgroup = 128;

struct AccumulateArguments {
    Pass pass;
    FilmPixelArray pixels;  // in rows from the top
    RoundingArray rounding;
    FilmTotalsArray totals;
    uvec2 size;
};
INTEROP_SIZE(AccumulateArguments, 56)

INTEROP_END

#endif
