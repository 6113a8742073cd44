#ifndef RAYPOOL_INTEROP_DENOISE_H
#define RAYPOOL_INTEROP_DENOISE_H

#include "interop/film.h"

INTEROP_BEGIN

const uint kDenoiseWorkgroup = 128;

// A tensor is a stack of planes for each view. A plane holds two channels as half floats, a word a
// pixel, in rows from the top.
INTEROP_WRITABLE_ARRAY(TensorArray, uint, 4)

// A lane of a convolution sums a block of pixels for a group of channels. It uses each weight eight
// times and each input up to 72 times, so that loads do not hold up the arithmetic.
const uint kBlockColumns = 2;
const uint kBlockRows = 4;
const uint kGroupChannels = 8;

// The next two are what one plane gives one group. Their indices are, from the slowest: the plane's
// channel, the taps, and the half of the group.

// 3 × 3 taps.
struct FineWeights {
    vec4 at[2 * 9 * 2];
};
INTEROP_SIZE(FineWeights, 576)

// For a plane of half the size, each of whose pixels stands for four. The 3 × 3 taps then meet only
// 2 × 2 pixels, so they are summed beforehand, for each of the four places that a result can have.
struct CoarseWeights {
    vec4 at[2 * 4 * 4 * 2];
};
INTEROP_SIZE(CoarseWeights, 1024)

INTEROP_ARRAY(FineWeightsArray, FineWeights, 16)
INTEROP_ARRAY(CoarseWeightsArray, CoarseWeights, 16)

const uint kStoreTensor = 0;
const uint kStorePooled = 1;  // the largest of each 2 × 2 pixels
const uint kStoreColors = 2;  // not a tensor, but a vec4 a pixel

struct ConvolveArguments {
    TensorArray fine;
    TensorArray coarse;
    TensorArray result;
    FineWeightsArray fineWeights;  // these two run through all planes for each group
    CoarseWeightsArray coarseWeights;
    ResolvedArray biases;
    uvec2 size;  // of `fine`
    uint views;
    uint finePlanes;
    uint coarsePlanes;
    uint groups;
    uint store;
    uint firstWorkgroup;
};
INTEROP_SIZE(ConvolveArguments, 80)

// What the network is run on.
const uint kSubjectColor = 0;
const uint kSubjectTransmittance = 1;  // or, without one, 1 - alpha

// A picture's brightness is the geometric mean of bins of up to so many pixels a side.
const uint kBrightnessBin = 16;

const uint kSurveyVaries = 1u << 0;    // not all of its pixels are alike
const uint kSurveyIsTinted = 1u << 1;  // not all are grey

// What is known of one view's subject. The sums are integers, so their order does not matter.
struct Survey {
    uvec2 stops;  // in fixed point, as a low and a high word
    uint litBins;
    uint flags;
};
INTEROP_SIZE(Survey, 16)

INTEROP_WRITABLE_ARRAY(SurveyArray, Survey, 16)

// The arrays hold one view after another, in rows from the top.
struct DenoisePictures {
    ResolvedArray noisy;  // premultiplied RGBA
    ResolvedArray clean;
    ResolvedArray noisyTransmittance;  // these three must be readable, even if they are not there
    ResolvedArray cleanTransmittance;
    AovPixelArray guides;
    uvec2 size;
    uint hasTransmittance;
    uint hasGuides;
};
INTEROP_SIZE(DenoisePictures, 56)

// The same rectangle of a run of views. It may reach past their right and bottom edges.
struct DenoiseTile {
    uvec2 origin;
    uvec2 size;
    uvec2 keptFrom;  // the part whose results count, in the picture's own pixels
    uvec2 keptSize;
    uint firstView;
    uint views;
};
INTEROP_SIZE(DenoiseTile, 40)

struct DenoiseArguments {
    DenoisePictures pictures;
    DenoiseTile tile;
    SurveyArray surveys;
    TensorArray tensor;  // the network's input or its output
    uint subject;
    uint firstWorkgroup;
};
INTEROP_SIZE(DenoiseArguments, 120)

INTEROP_END

#endif
