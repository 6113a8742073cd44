// What the pilot's vertices add up to in each cell. The sums are integers, so the order of the
// lanes cannot change them.
#ifndef RAYPOOL_GUIDING_SUMS_GLSL
#define RAYPOOL_GUIDING_SUMS_GLSL

#include "interop/guiding.h"

// Of the light x that each sample of a bin added to its pixel, where p is the sample's density.
const uint kSumOfLight = 0;    // x
const uint kSumOfSquares = 1;  // x², which is the variance of that sum
const uint kSumOfMoments = 2;  // x² p, which does not depend on how the samples were drawn

uint binSum(uint warp, uint bin, uint sum) {
    return 3u * (warp * kWarpBins + bin) + sum;
}

// Of the expected throughputs: a diffuse bounce's, a glossy one's, and both together.
const uint kSumOfDiffuse = 2 * 3 * kWarpBins;
const uint kSumOfDiffuseSquares = kSumOfDiffuse + 1;
const uint kSumOfGlossySquares = kSumOfDiffuse + 2;
const uint kSumOfBoth = kSumOfDiffuse + 3;
const uint kSumOfBothSquares = kSumOfDiffuse + 4;
const uint kSumOfGlossyMoments = kSumOfDiffuse + 5;
// Of the squares of the light samples, before their shadow rays and after.
const uint kSumOfUnshadowed = kSumOfDiffuse + 6;
const uint kSumOfVisible = kSumOfDiffuse + 7;
const uint kSumOfGlossyLight = kSumOfDiffuse + 8;

// With 20 bits of fraction.
void addToSum(CellSumArray sums, uint cell, uint sum, float value) {
    if (!(value > exp2(-21.0))) return;
    value = min(value, exp2(20.0)) * exp2(-12.0);
    uint high = uint(value);
    uint low = uint(fract(value) * exp2(31.0) + 0.25) << 1;
    uint index = cell * kCellSums + sum;
    if (atomicAdd(sums.at[index].x, low) > ~low) ++high;
    if (high != 0u) atomicAdd(sums.at[index].y, high);
}

float sumOf(CellSumArray sums, uint cell, uint sum) {
    return dot(vec2(sums.at[cell * kCellSums + sum]), vec2(exp2(-20.0), exp2(12.0)));
}

#endif
