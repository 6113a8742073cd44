#version 460
#extension GL_GOOGLE_include_directive : require
// Checks the self-test's results and erases them. It uses nothing of the pool that it judges.

#include "pool/self_test.glsl"

layout(local_size_x = kTallyLanes) in;
// clang-format off
layout(push_constant) uniform Arguments { SelfTestArguments selfTest; };
// clang-format on

void main() {
    uint right = 0u;
    uint lost = 0u;
    uint first = gl_WorkGroupID.x * kTallyLanes * kTallyRun;
    uint end = min(first + kTallyLanes * kTallyRun, selfTest.itemCount);
    for (uint item = first + gl_LocalInvocationIndex; item < end; item += kTallyLanes) {
        uint value = item;
        for (uint left = stepsOf(selfTest.workload, item); left != 0u; --left)
            value = nextValue(value);
        uint result = PoolWords(selfTest.results).at[item];
        PoolWords(selfTest.results).at[item] = 0u;
        right += uint(result == value);
        lost += uint(result == 0u);
    }
    if (right != 0u) atomicAdd(SelfTestTotalsAddress(selfTest.totals).totals.right, right);
    if (lost != 0u) atomicAdd(SelfTestTotalsAddress(selfTest.totals).totals.lost, lost);
}
