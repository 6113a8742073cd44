#version 460
#extension GL_GOOGLE_include_directive : require
// Sums the deviations of the pixels that have any to speak of.

#include "film/noise.glsl"
#include "pool/reduce.glsl"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ReduceJob job; DeviationArguments given; };
// clang-format on

bool reduceValue(uint index, out float value) {
    value = sqrt(relativeVariance(given.film, index));
    return value > given.least;
}

void main() {
    reduce(job);
}
