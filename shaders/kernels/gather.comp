#version 460
#extension GL_GOOGLE_include_directive : require
// Packs some of each resolved pixel's four values into an array with no gaps.

#include "interop/gather.h"

layout(local_size_x = kGatherWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { GatherArguments given; };
// clang-format on

uvec4 wordsAt(uint index) {
    vec4 pixel = given.resolved.at[index];
    if (given.treatment == kGatherFloats) return floatBitsToUint(pixel);
    if (given.treatment == kGatherWholeNumbers) return uvec4(max(pixel, 0.0));
    vec3 shares = vec3(1.0 - clamp(pixel.a, 0.0, 1.0));
    if (given.treatment == kGatherThroughGlass) shares = given.transmittance.at[index];
    precise vec3 mixed = pixel.rgb + given.background * shares;  // rounded as on the host
    return floatBitsToUint(vec4(mixed, 1.0));
}

void main() {
    uint stride = gl_NumWorkGroups.x * kGatherWorkgroup;
    for (uint index = gl_GlobalInvocationID.x; index < given.pixelCount; index += stride) {
        uvec4 words = wordsAt(index);
        for (uint i = 0u; i < given.components; ++i)
            given.layer.at[index * given.components + i] = words[given.firstComponent + i];
    }
}
