// How many samples a vertex is worth. A picture's error falls fastest when each kind of sample is
// taken at a rate in proportion to what it is likely to add to its pixel (Rath et al. 2022, EARS;
// Meyer et al. 2024, MARS). Above 1 that is splitting, and below it is Russian roulette.
#ifndef RAYPOOL_GUIDING_RATES_GLSL
#define RAYPOOL_GUIDING_RATES_GLSL

#include "interop/guiding.h"

struct Rates {
    vec2 bounces;  // diffuse and glossy
    // Splitting averages away only the variance, where roulette adds the whole mean square.
    float branches;
};

// `throughputs` are those expected of a diffuse and a glossy bounce, times the pixel's worth.
Rates ratesIn(GuidingCellArray cells, uint cell, vec2 throughputs) {
    vec2 bounces = throughputs * vec2(cells.at[cell].diffuse, cells.at[cell].glossy);
    return Rates(bounces, max(cells.at[cell].deviationShare * (bounces.x + bounces.y),
                              cells.at[cell].lightDeviation * (throughputs.x + throughputs.y)));
}

const uint kChoseNothing = 0u;
const uint kChoseWarped = 1u;
const uint kChoseGlossy = 2u;

// A sample that a vertex took, and the density with which it did.
struct Choice {
    uint kind;
    uint bin;
    float density;
};

uint packChoice(Choice choice) {
    return packHalf2x16(vec2(0.0, choice.density)) | choice.kind << 8 | choice.bin;
}

Choice unpackChoice(uint bits) {
    return Choice(bits >> 8 & 3u, bits & 0xffu, unpackHalf2x16(bits).y);
}

#endif
