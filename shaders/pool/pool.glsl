// The work pool: hands each item of a job to exactly one lane. A kernel reads
//
//     PoolLane lane = poolBegin(job);
//     while (poolNextShift(job, lane)) {
//         for (;;) {
//             uint item = poolTake(job, lane, idle);
//             if (item != kPoolNone) start the item, so that the lane is no longer idle;
//             if (idle) break;
//             work for a while, and report the effort with poolSpend;
//         }
//     }
//     poolEnd(job);
//
// Workgroups and dispatches are one-dimensional. docs/pool.md explains the design.
#ifndef RAYPOOL_POOL_POOL_GLSL
#define RAYPOOL_POOL_POOL_GLSL

#include "pool/items.glsl"
#include "pool/lanes.glsl"
#ifdef POOL_TRACE
#include "pool/trace.glsl"
#endif

// Vulkan's widest subgroup.
const uint kPoolMaxLanes = 128;
// Far above any budget, and far below overflow.
const uint kPoolSpentAll = 1u << 31;

struct PoolLane {
    uint next;  // this lane holds the items [next, next + held) of a batch that it took
    uint held;
    uint spent;
    bool finished;  // it has no shift to come
};

// The whole workgroup must call it together. A macro lets the kernel declare its size after this.
#define poolBegin(job) poolBeginWith(job, gl_WorkGroupSize.x)

PoolLane poolBeginWith(PoolJob job, uint workgroupSize) {
    if (kPoolScheduler == kSchedulerPool) {
        if (gl_LocalInvocationIndex == 0u) poolChunk = job.chunkBatches;
        barrier();
    }
    // Mesa 22's lavapipe pads a partial subgroup with lanes that keep its loops turning, and whose
    // atomics all return 0. They would take batch 0 for ever.
    bool isPadding = workgroupSize % 32u != 0u && gl_LocalInvocationIndex >= workgroupSize;
    return PoolLane(0u, 0u, 0u, isPadding);
}

// Counts work against the budget, in any unit that takes roughly constant time.
void poolSpend(inout PoolLane lane, uint effort) {
    lane.spent += effort;
}

uint poolSpent(PoolLane lane) {
    return lane.spent & ~kPoolSpentAll;
}

// Whether there may be work. The whole workgroup must call it together.
bool poolNextShift(PoolJob job, inout PoolLane lane) {
    if (kPoolScheduler == kSchedulerManager) {
        barrier();
        if (gl_LocalInvocationIndex == 0u) {
            uint batch = lane.spent < job.budget ? poolClaim(job, job.chunkBatches) : kPoolNone;
            poolChunk = batch < job.batchCount ? batch << kPoolCursorBits : kPoolNone;
        }
        poolSpend(lane, 1u);
        barrier();
        return !lane.finished && atomicOr(poolChunk, 0u) != kPoolNone;
    }
    if (lane.finished) return false;
    lane.finished = true;
    if (kPoolScheduler == kSchedulerGrid) {
        uint place = job.first + gl_WorkGroupID.x * job.batchSize + gl_LocalInvocationIndex;
        lane.next = poolItemAt(job, place);
        lane.held = uint(gl_LocalInvocationIndex < job.batchSize && place < job.itemCount);
#ifdef POOL_TRACE
        if (laneIsLeader()) poolRecord(job, gl_WorkGroupID.x);
#endif
    }
    return true;
}

void poolRefill(PoolJob job, inout PoolLane lane, bool mayClaim) {
    uint batch = kPoolNone;
    if (kPoolScheduler == kSchedulerGlobal) {
        if (mayClaim) batch = poolClaim(job, 1u);
    } else {
        // A budget's end is an end too.
        if (lane.spent >= job.budget - job.budget / 8u) job.taperBatches = job.batchCount;
        batch = poolTakeBatch(job, mayClaim && kPoolScheduler == kSchedulerPool);
    }
    if (batch >= job.batchCount) return;
#ifdef POOL_TRACE
    poolRecord(job, batch);
#endif
    lane.next = job.first + batch * job.batchSize;
    lane.held = min(job.batchSize, job.itemCount - lane.next);
    poolSpend(lane, 1u);
}

uint poolTakeOwn(inout PoolLane lane) {
    if (lane.held == 0u) return kPoolNone;
    --lane.held;
    return lane.next++;
}

// Gives an item to each lane that is `idle`. An idle lane that gets kPoolNone has no more to do in
// this shift, and no lane may leave before that. Any lanes may call it, but it is fastest if busy
// ones come too, since a subgroup then keeps one leader and holds one batch.
uint poolTake(PoolJob job, inout PoolLane lane, bool idle) {
    if (kPoolScheduler == kSchedulerGrid) return idle ? poolTakeOwn(lane) : kPoolNone;

    uint item = kPoolNone;
    // A round serves at least one lane, or is the last.
    for (uint round = 0u; round < kPoolMaxLanes && laneCount(idle).total != 0u; ++round) {
        if (laneIsLeader() && lane.held == 0u) poolRefill(job, lane, lane.spent < job.budget);

        // The pool's one assumption: with no branch between them, these three see the same lanes.
        LaneCount askers = laneCount(idle);
        uvec2 offer = laneFromLeader(uvec2(lane.next, lane.held));
        uint given = uint(laneIsLeader()) * min(askers.total, offer.y);

        lane.next += given;
        lane.held -= given;
        if (idle && askers.before < offer.y) {
            item = offer.x + askers.before;
            idle = false;
        }
        if (offer.y == 0u) {
            // Lanes are about to leave, and the few that stay should not claim more.
            if (kPoolScheduler != kSchedulerManager) lane.spent |= kPoolSpentAll;
            break;
        }
    }
    if (!idle) return item;

    // The leader's word is not enough to leave on. While the subgroup was split, this lane may have
    // led, and may hold a batch or have refilled the chunk.
    if (lane.held == 0u) poolRefill(job, lane, false);
    return poolTakeOwn(lane);
}

// Every lane must call it last.
void poolEnd(PoolJob job) {
    if (loopsWereCut(job.batchSize >> 31)) atomicAdd(poolAddress(job).counters.cutLanes, 1u);

#ifdef POOL_TRACE
    if (laneIsLeader()) poolRecord(job, kPoolNone);
#endif
    if (job.closes != 0u && gl_LocalInvocationIndex == 0u) poolClose(job);
}

#endif
