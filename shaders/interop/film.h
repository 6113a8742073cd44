#ifndef RAYPOOL_INTEROP_FILM_H
#define RAYPOOL_INTEROP_FILM_H

#include "interop/types.h"

INTEROP_BEGIN

// What a picture may show in place of light. They are the values of specialization constant 5.
const uint kOverlayNone = 0;
const uint kOverlayWorkgroup = 1;  // a colour for the workgroup that took each path
const uint kOverlayCost = 2;       // each channel is the path's traversal steps
const uint kOverlayLanesBusy = 3;  // each is the share of its subgroup that took those steps too
// For a path's nodes, triangles and the rest: the work, the turns of one lane, busy or idle, that
// it took, and the ticks of a subgroup's clock. A turn tests up to two triangles, and the rest's
// work is the shading of one hit.
const uint kOverlayWork = 4;
const uint kOverlayTurns = 5;
const uint kOverlayTime = 6;  // needs a kernel built with PHASE_CLOCK

// What one path found.
struct PathResult {
    vec3 radiance;
    uint rays;
};
INTEROP_SIZE(PathResult, 16)

const uint kNoBackground = 0;
const uint kOpaqueBackground = 1;
const uint kClearBackground = 2;

// What lies behind the scene, for one path or as a pixel's mean. See "Ground" in docs/light.md.
struct Background {
    // Of an opaque background, the part of the radiance that the ground's shadow dims. Of a clear
    // one, the share of each channel that shows through, less `clear`.
    vec3 color;
    float clear;        // 1 - alpha
    float clearGround;  // the part of that which the shadow fills in
    float irradiance;
    float unshadowed;
    float padding;
};
INTEROP_SIZE(Background, 32)

// One path's first surface and, packed as film/guides.glsl says, what shows in it or through it.
struct AovSample {
    vec3 baseColor;
    uint guideAlbedo;
    vec3 normal;
    uint guideNormal;
};
INTEROP_SIZE(AovSample, 32)

// A pixel's mean of the first surface, or of the guides. The fourth components of the first surface
// are its roughness and how metallic it is.
struct AovPixel {
    vec4 albedo;
    vec4 normal;
};
INTEROP_SIZE(AovPixel, 32)

// What a pixel's centre shows.
struct PixelHit {
    vec3 position;
    uint part;  // 1 more than its place in Frame::parts, or one of the two values below
    uint primitive;
};
INTEROP_SIZE(PixelHit, 20)

const uint kHitNothing = 0;
const uint kHitNoPart = ~0u;

// The values of Pass::findsLabels and of Film::hasAovs, besides 0.
const uint kFindsLabels = 1;
const uint kFindsLabelsAndHits = 2;  // Pass::aovs is then a PixelHitArray
const uint kHasAovs = 1;
const uint kHasAovsAndRoughness = 2;

struct FilmPixel {
    vec3 sum;
    uint samples;  // those that were finite
};
INTEROP_SIZE(FilmPixel, 16)

// The fields of PixelErrors::progress.
const uint kPixelFinished = 1;
const uint kPixelShareBits = 31u << 1;  // as film/noise.glsl codes it
const uint kPixelMeanBits = ~63u;       // a float: one channel's mean at the last power of two

struct PixelErrors {
    vec3 rounding;  // what the sum has in excess
    float rays;     // this and the next are kept only for adaptive sampling
    vec3 squares;   // of the samples' distances from their mean, summed
    uint progress;
};
INTEROP_SIZE(PixelErrors, 32)

// Counts as their low and high words.
struct FilmTotals {
    uvec2 paths;
    uvec2 rays;
    uvec2 nonfiniteSamples;
};
INTEROP_SIZE(FilmTotals, 24)

INTEROP_WRITABLE_ARRAY(PathResultArray, PathResult, 16)
INTEROP_WRITABLE_ARRAY(BackgroundArray, Background, 16)
INTEROP_WRITABLE_ARRAY(AovsArray, AovSample, 16)
INTEROP_WRITABLE_ARRAY(AovPixelArray, AovPixel, 16)
INTEROP_WRITABLE_ARRAY(PixelHitArray, PixelHit, 4)
INTEROP_WRITABLE_ARRAY(PairArray, vec2, 8)
INTEROP_WRITABLE_ARRAY(FilmPixelArray, FilmPixel, 16)
INTEROP_WRITABLE_ARRAY(PixelErrorsArray, PixelErrors, 16)
INTEROP_WRITABLE_ARRAY(FilmTotalsArray, FilmTotals, 8)
INTEROP_WRITABLE_ARRAY(PixelNumberArray, uint, 4)
INTEROP_WRITABLE_ARRAY(ResolvedArray, vec4, 16)

// 2^sampleBits samples of each of a run of pixels, in strip order. Item i of the pass is one path,
// of its pixel i >> sampleBits, so the lanes of a subgroup start with nearly the same ray.
struct Pass {
    PathResultArray results;  // these three have an element for each item, if the film has them
    BackgroundArray backgrounds;
    AovsArray aovs;
    PixelNumberArray list;
    uint firstPixel;
    uint pixelCount;
    uint firstSample;
    uint sampleBits;
    uint followsList;  // if not 0, the run is of the list's pixels
    uint findsLabels;  // if not 0, a result is the depth and two ids at the pixel's centre
};
INTEROP_SIZE(Pass, 56)

// The arrays hold one view after another, in rows from the top.
struct Film {
    FilmPixelArray pixels;
    PixelErrorsArray errors;
    BackgroundArray backgrounds;
    AovPixelArray aovs;
    AovPixelArray guides;  // there whenever `aovs` is
    uvec2 size;
    uint background;  // its kind
    uint hasAovs;
};
INTEROP_SIZE(Film, 56)

const uint kFilmWorkgroup = 128;

struct AccumulateArguments {
    Pass pass;
    Film film;
    FilmTotalsArray totals;
    float brightest;  // the clamp's level, or 0
    uint tracksNoise;
};
INTEROP_SIZE(AccumulateArguments, 128)

const uint kResolvePicture = 0;
const uint kResolveBaseColor = 1;
const uint kResolveNormal = 2;
const uint kResolveLabels = 3;
const uint kResolveTransmittance = 4;
const uint kResolveGuideAlbedo = 5;
const uint kResolveGuideNormal = 6;
const uint kResolvePosition = 7;
const uint kResolveRoughness = 8;
const uint kResolveFlow = 9;

struct ResolveArguments {
    Film film;
    PathResultArray centres;  // the view's labels, hits or flow, in strip order
    ResolvedArray resolved;
    mat3 outputFromWorld;  // for normals
    uint view;
    vec3 origin;  // of the positions, in the world
    uint padding;
};
INTEROP_SIZE(ResolveArguments, 128)

struct SelectArguments {
    Film film;
    PixelNumberArray list;
    PixelNumberArray listSize;
    float noise;
    float typicalDeviation;
    uint judges;  // if 0, it lists the pixels that were last judged unfinished
    uint firstPixel;
    uint firstOfView;  // `film` is of one view, and this is added to its numbers in the list
    uint padding;
};
INTEROP_SIZE(SelectArguments, 96)

struct DeviationArguments {
    Film film;
    float least;
    uint padding;
};
INTEROP_SIZE(DeviationArguments, 64)

INTEROP_END

#endif
