#ifndef RAYPOOL_INTEROP_FILM_H
#define RAYPOOL_INTEROP_FILM_H

#include "interop/types.h"

INTEROP_BEGIN

// What a picture may show in place of light. They are the values of specialization constant 3.
const uint kOverlayNone = 0;
const uint kOverlayWorkgroup = 1;  // a colour for the workgroup that took each path
const uint kOverlayCost = 2;       // each channel is the path's traversal steps
const uint kOverlayLanesBusy = 3;  // each is the share of its subgroup that took those steps too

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
