#version 460
#extension GL_GOOGLE_include_directive : require
// A number's fitness is its least prime factor, or 0 unless it is composite. Trial division finds
// it in one step for most numbers, and in hundreds for a few.

#include "pool/pool.glsl"
#include "pool/words.glsl"

layout(local_size_x = 64) in;  // Shape::workgroupSize
// clang-format off
layout(push_constant) uniform Arguments { PoolPointer fitness; PoolJob job; };
// clang-format on

void main() {
    PoolLane lane = poolBegin(job);
    while (poolNextShift(job, lane)) {
        uint number = kPoolNone;
        uint divisor = 2u;
        for (;;) {
            uint taken = poolTake(job, lane, number == kPoolNone);
            if (taken != kPoolNone) {
                number = taken;
                divisor = 2u;
            }
            if (number == kPoolNone) break;

            // A few steps at a time, so that lanes that finish soon get another number.
            for (uint trial = 0u; trial < 8u && number != kPoolNone; ++trial) {
                bool hasNoFactor = divisor * divisor > number;
                if (hasNoFactor || number % divisor == 0u) {
                    PoolWords(fitness).at[number] = hasNoFactor ? 0u : divisor;
                    number = kPoolNone;
                }
                divisor = (divisor + 1u) | 1u;
                poolSpend(lane, 1u);
            }
        }
    }
    poolEnd(job);
}
