#version 460
#extension GL_GOOGLE_include_directive : require
// Sums the deviations of the pixels that have any to speak of, each times the root of its cost.

#include "film/noise.glsl"
#include "pool/reduce.glsl"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ReduceJob job; DeviationArguments given; };
// clang-format on

bool reduceValue(uint index, out float value) {
    float deviation = sqrt(relativeVariance(given.film, index));
    value = deviation * rootOfCost(given.film, index);
    return deviation > given.least;
}

void main() {
    reduce(job);
}
