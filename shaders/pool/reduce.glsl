// A reduction in two dispatches, since nothing can synchronise workgroups within one. A kernel
// includes this, defines reduceValue, and calls reduce from main. The order of the sums depends on
// the count alone, so the result has the same bits on every run and at every lane count.
#ifndef RAYPOOL_POOL_REDUCE_GLSL
#define RAYPOOL_POOL_REDUCE_GLSL

#include "pool/reduce.h"
#include "pool/words.glsl"

layout(local_size_x = kReduceLanes) in;
// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Summaries { Summary at[]; };
// clang-format on

// Gives the value at `index`, which must not be NaN, or returns false to leave it out.
bool reduceValue(uint index, out float value);

shared Summary laneSummaries[kReduceLanes];

Summary merged(Summary a, Summary b) {
    if (a.count == 0u) return b;
    if (b.count == 0u) return a;
    precise float sum = a.sum + b.sum;
    bool first = a.most > b.most || (a.most == b.most && a.mostAt < b.mostAt);
    return Summary(a.count + b.count, sum, min(a.least, b.least), first ? a.most : b.most,
                   first ? a.mostAt : b.mostAt);
}

// The whole workgroup must call it together.
void reduce(ReduceJob job) {
    Summaries summaries = Summaries(job.summaries);
    uint lane = gl_LocalInvocationIndex;
    Summary own = Summary(0u, 0.0, 0.0, 0.0, kPoolNone);
    if (job.stage == 0u) {
        for (uint i = gl_GlobalInvocationID.x; i < job.count;
             i += kReduceWorkgroups * kReduceLanes) {
            float value;
            if (reduceValue(i, value)) own = merged(own, Summary(1u, value, value, value, i));
        }
    } else {
        for (uint i = lane; i < kReduceWorkgroups; i += kReduceLanes) {
            own = merged(own, summaries.at[1u + i]);
        }
    }
    for (uint reach = kReduceLanes / 2u; reach != 0u; reach /= 2u) {
        if (lane >= reach && lane < 2u * reach) laneSummaries[lane] = own;
        barrier();
        if (lane < reach) own = merged(own, laneSummaries[lane + reach]);
    }
    if (lane == 0u) summaries.at[job.stage == 0u ? 1u + gl_WorkGroupID.x : 0u] = own;
}

#endif
