#ifndef RAYPOOL_INTEROP_GATHER_H
#define RAYPOOL_INTEROP_GATHER_H

#include "interop/types.h"

INTEROP_BEGIN

INTEROP_ARRAY(GatheredPixelArray, vec4, 16)
INTEROP_ARRAY(GatheredShareArray, vec3, 4)
INTEROP_WRITABLE_ARRAY(GatheredWordArray, uint, 4)

const uint kGatherWorkgroup = 128;

// What becomes of a pixel's values.
const uint kGatherFloats = 0;
const uint kGatherWholeNumbers = 1;
const uint kGatherOverBackground = 2;
const uint kGatherThroughGlass = 3;  // over the background too, as the transmittance shows it

struct GatherArguments {
    GatheredPixelArray resolved;
    GatheredShareArray transmittance;  // readable even if there is none
    GatheredWordArray layer;
    vec3 background;
    uint pixelCount;
    uint firstComponent;
    uint components;
    uint treatment;
    uint padding;
};
INTEROP_SIZE(GatherArguments, 56)

INTEROP_END

#endif
