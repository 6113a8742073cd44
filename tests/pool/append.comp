#version 460
#extension GL_GOOGLE_include_directive : require
// Counts and appends the lanes whose numbers are no multiples of 3, from divergent branches.

#include "pool/aggregated.glsl"

layout(local_size_x = 101) in;
// clang-format off
layout(push_constant) uniform Arguments { PoolCounter counter; PoolQueue queue; uint staysApart; };
// clang-format on

void main() {
    uint number = gl_GlobalInvocationID.x;
    bool chosen = number % 3u != 0u;
    // This acts out a device whose lanes do not rejoin after the leader's atomic.
    uvec2 reserved = staysApart != 0u ? queueReserve(queue, chosen) : uvec2(0u);
    for (uint side = 0u; side < 2u; ++side) {
        if (side != number % 5u % 2u) continue;
        counterAdd(counter, chosen);
        if (staysApart != 0u) {
            queueFill(queue, reserved, chosen, number);
        } else {
            queueAppend(queue, chosen, number);
        }
    }
}
