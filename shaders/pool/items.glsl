// Which items a dispatch does. A later dispatch can ask too, and go on from there without the host.
#ifndef RAYPOOL_POOL_ITEMS_GLSL
#define RAYPOOL_POOL_ITEMS_GLSL

#include "pool/batches.glsl"
#include "pool/pacing.glsl"

layout(constant_id = 0) const uint kPoolScheduler = kSchedulerPool;

// Dispatches do the places of [0, itemCount) in order.
uint poolItemAt(PoolJob job, uint place) {
    return kPoolScheduler == kSchedulerGrid ? poolGridItemAt(place, job.itemCount) : place;
}

// For a later dispatch: how many places, from job.first on, the one that had `job` did.
uint poolPlacesDone(PoolJob job) {
    if (job.batchCount == 0u) return 0u;  // an empty job need have no counters
    PoolCounters counters = poolAddress(job).counters;
    uint claimed = counters.next >= kPoolClosed ? counters.closedAt : counters.next;
    uint batches = kPoolScheduler == kSchedulerGrid ? job.batchCount : min(claimed, job.batchCount);
    return counters.cutLanes != 0u ? 0u : min(batches * job.batchSize, job.itemCount - job.first);
}

#endif
