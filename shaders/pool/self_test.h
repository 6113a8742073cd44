// The arguments of self-test.comp and tally.comp. Compiled as C++ and as GLSL.
#ifndef RAYPOOL_POOL_SELF_TEST_H
#define RAYPOOL_POOL_SELF_TEST_H

#include "pool/job.h"

POOL_SHARED_BEGIN

const uint kTallyLanes = 128;
const uint kTallyRun = 8;  // items a lane

// An item takes leastSteps << k steps, where k has the chance 2^-(k + 1) and stops at `doublings`.
struct Workload {
    uint leastSteps;
    uint doublings;
};

struct SelfTestTotals {
    uint right;          // items whose result is right
    uint lost;           // items with no result
    uint strays;         // numbers handed out that are no item
    uint laneSteps;      // these two are counted only on request
    uint subgroupSteps;  // steps that any lane of a subgroup took
};

struct SelfTestArguments {
    PoolPointer results;  // a word an item
    PoolPointer totals;
    Workload workload;
    uint itemCount;
    uint sides;  // into which subgroups split at random before they take items; 1 for none
    uint countsSteps;
    uint unused;
};

POOL_SHARED_END

#endif
