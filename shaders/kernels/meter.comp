#version 460
#extension GL_GOOGLE_include_directive : require
// Sums up how bright a picture's pixels are, in stops, for render/exposure.cpp.

#include "pool/reduce.glsl"

// clang-format off
layout(push_constant) uniform Arguments {
    ReduceJob job;
    PoolPointer stops;
    float darkest;    // darker pixels are left out
    float brightest;  // brighter ones count as this
};
// clang-format on

bool reduceValue(uint index, out float value) {
    float pixel = uintBitsToFloat(PoolWords(stops).at[index]);
    value = min(pixel, brightest);
    return pixel >= darkest;
}

void main() {
    reduce(job);
}
