#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
// Finds how many lanes really run together, and how many turns the driver allows a loop.

#include "pool/lanes.glsl"

layout(local_size_x = 128) in;
// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Findings {
    uint lanes;
    uint turns;
    uint checksum;
};
layout(push_constant) uniform Arguments { Findings findings; uint turnsAsked; };
// clang-format on

void main() {
    atomicMax(findings.lanes, lanesPresent());
    if (gl_LocalInvocationIndex != 0u) return;
    uint turns = 0u;
    uint checksum = 1u;  // keeps the compiler from replacing the loop with its count
    for (; turns < turnsAsked; ++turns) checksum = checksum * checksum + turns;
    findings.turns = turns;
    findings.checksum = checksum;
}
