#version 460
#extension GL_GOOGLE_include_directive : require
// Counts the composite numbers, and finds the fittest.

#include "pool/reduce.glsl"

// clang-format off
layout(push_constant) uniform Arguments { PoolPointer fitness; ReduceJob job; };
// clang-format on

bool reduceValue(uint index, out float value) {
    value = float(PoolWords(fitness).at[index]);
    return value > 0.0;
}

void main() {
    reduce(job);
}
