#version 460
#extension GL_GOOGLE_include_directive : require
// Does made-up items through the pool, for its checks and benchmarks.

#include "pool/drill.glsl"
#include "pool/pool.glsl"

layout(local_size_x_id = 1) in;
// An audit adds results up, so that a repeat shows, and may split subgroups.
layout(constant_id = 2) const bool kAudits = false;
// clang-format off
layout(push_constant) uniform Arguments { DrillArguments drill; PoolJob job; };
// clang-format on

uint take(inout PoolLane lane, bool idle, inout uint random) {
    if (!kAudits || drill.sides == 1u) return poolTake(job, lane, idle);

    // Each side calls without the others, and some busy lanes do not call at all.
    random = scramble(random);
    uint ownSide = random % (drill.sides + uint(!idle));
    uint item = kPoolNone;
    for (uint side = 0u; side < drill.sides; ++side) {
        if (side == ownSide) item = poolTake(job, lane, idle);
    }
    poolSpend(lane, drill.sides);
    return item;
}

void finish(uint item, uint value) {
    if (item >= drill.itemCount) {
        atomicAdd(DrillTotalsAddress(drill.totals).totals.strays, 1u);
    } else if (kAudits) {
        atomicAdd(PoolWords(drill.results).at[item], value);
    } else {
        PoolWords(drill.results).at[item] = value;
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
                stepsLeft = stepsOf(drill.workload, item);
            }
            if (stepsLeft == 0u) break;

            uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * 5u / 8u;
            do {
                value = nextValue(value);
                ++laneSteps;
                stepsLed += uint(laneIsLeader());
                poolSpend(lane, 1u);
            } while (--stepsLeft != 0u && lanesPresent() > fewest);
            if (stepsLeft == 0u) finish(item, value);
        }
    }
    if (drill.countsSteps != 0u) {
        atomicAdd(DrillTotalsAddress(drill.totals).totals.laneSteps, laneSteps);
        atomicAdd(DrillTotalsAddress(drill.totals).totals.subgroupSteps, stepsLed);
    }
    poolEnd(job);
}
