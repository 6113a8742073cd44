// What a scene and its settings use. A kernel is compiled for one set of these bits, so that it
// spends no instruction or register on the others.
#ifndef RAYPOOL_INTEROP_FEATURES_H
#define RAYPOOL_INTEROP_FEATURES_H

#include "interop/types.h"

INTEROP_BEGIN

const uint kHasNormals = 1u << 0;
const uint kHasNormalMaps = 1u << 1;
const uint kHasTextures = 1u << 2;
const uint kHasVertexColors = 1u << 3;
const uint kHasSpecular = 1u << 4;
const uint kHasCutOuts = 1u << 5;
const uint kHasSingleSided = 1u << 6;
const uint kHasEmitters = 1u << 7;
const uint kHasSkyMap = 1u << 8;
const uint kSamplesEmitters = 1u << 9;
const uint kSamplesSky = 1u << 10;
const uint kHasSecondUvs = 1u << 11;

INTEROP_END

#endif
