// What the host and a reduction tell each other. Compiled as C++ and as GLSL.
#ifndef RAYPOOL_POOL_REDUCE_H
#define RAYPOOL_POOL_REDUCE_H

#include "pool/job.h"

POOL_SHARED_BEGIN

const uint kReduceLanes = 128;
const uint kReduceWorkgroups = 256;

// Of some values. With none, all are 0 but `mostAt`, which is kPoolNone.
struct Summary {
    uint count;
    float sum;
    float least;
    float most;
    uint mostAt;  // the lowest index that has it
};

// Dispatch stage 0 with kReduceWorkgroups workgroups and, after a barrier, stage 1 with one.
struct ReduceJob {
    PoolPointer summaries;  // 1 + kReduceWorkgroups of them, of which the first is the result
    uint count;             // at most 2^30
    uint stage;
};

POOL_SHARED_END

#endif
