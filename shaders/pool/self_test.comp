#version 460
#extension GL_GOOGLE_include_directive : require
// Does made-up items through the pool, for its checks and benchmarks.

#include "pool/pool.glsl"
#include "pool/self_test.glsl"

layout(local_size_x_id = 1) in;
// An audit adds results up, so that a repeat shows, and may split subgroups.
layout(constant_id = 2) const bool kAudits = false;
// clang-format off
layout(push_constant) uniform Arguments { SelfTestArguments selfTest; PoolJob job; };
// clang-format on

uint take(inout PoolLane lane, bool idle, inout uint random) {
    if (!kAudits || selfTest.sides == 1u) return poolTake(job, lane, idle);

    // Each side calls without the others, and some busy lanes do not call at all.
    random = scramble(random);
    uint ownSide = random % (selfTest.sides + uint(!idle));
    uint item = kPoolNone;
    for (uint side = 0u; side < selfTest.sides; ++side) {
        if (side == ownSide) item = poolTake(job, lane, idle);
    }
    poolSpend(lane, selfTest.sides);
    return item;
}

void layer(uint item, uint value) {
    if (item >= selfTest.itemCount) {
        atomicAdd(SelfTestTotalsAddress(selfTest.totals).totals.strays, 1u);
    } else if (kAudits) {
        atomicAdd(PoolWords(selfTest.results).at[item], value);
    } else {
        PoolWords(selfTest.results).at[item] = value;
    }
}

void main() {
    uint random = gl_GlobalInvocationID.x + job.first;
    uint laneSteps = 0u;
    uint stepsLed = 0u;
    PoolLane lane = poolBegin(job);
    while (poolNextShift(job, lane)) {
        uint item = kPoolNone;
        uint value = 0u;
        uint stepsLeft = 0u;
        for (;;) {
            uint taken = take(lane, stepsLeft == 0u, random);
            if (taken != kPoolNone) {
                item = value = taken;
                stepsLeft = stepsOf(selfTest.workload, item);
            }
            if (stepsLeft == 0u) break;

            uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * 5u / 8u;
            do {
                value = nextValue(value);
                ++laneSteps;
                stepsLed += uint(laneIsLeader());
                poolSpend(lane, 1u);
            } while (--stepsLeft != 0u && lanesPresent() > fewest);
            if (stepsLeft == 0u) layer(item, value);
        }
    }
    if (selfTest.countsSteps != 0u) {
        atomicAdd(SelfTestTotalsAddress(selfTest.totals).totals.laneSteps, laneSteps);
        atomicAdd(SelfTestTotalsAddress(selfTest.totals).totals.subgroupSteps, stepsLed);
    }
    poolEnd(job);
}
