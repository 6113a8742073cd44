#version 460
#extension GL_GOOGLE_include_directive : require
// Reduces an array of floats.

#include "pool/reduce.glsl"

// clang-format off
layout(push_constant) uniform Arguments { ReduceJob job; PoolPointer values; };
// clang-format on

bool reduceValue(uint index, out float value) {
    value = uintBitsToFloat(PoolWords(values).at[index]);
    return true;
}

void main() {
    reduce(job);
}
