// Hands out each batch of a job once, to single lanes. No caller ever waits for another.
// The model check in tests/pool compiles this file as C++, with atomics of its own.
#ifndef RAYPOOL_POOL_BATCHES_GLSL
#define RAYPOOL_POOL_BATCHES_GLSL

#include "pool/job.h"

#ifndef __cplusplus
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer PoolCountersAddress {
    PoolCounters counters;
};
// clang-format on

// The chunk and its cursor share one word because atomics are relaxed: writing one variable
// publishes no other.
shared uint poolChunk;

PoolCountersAddress poolAddress(PoolJob job) {
    return PoolCountersAddress(uvec2(job.countersLow, job.countersHigh));
}
#endif

// The first of `count` batches that are now the caller's. Any past the job's last are void.
uint poolClaim(PoolJob job, uint count) {
    return atomicAdd(poolAddress(job).counters.next, count);
}

void poolClose(PoolJob job) {
    uint claimed = atomicOr(poolAddress(job).counters.next, kPoolClosed);
    if (claimed < kPoolClosed) poolAddress(job).counters.closedAt = claimed;
}

// A batch from the workgroup's chunk, or else, if `mayClaim`, from the global counter. A result
// that is not below job.batchCount means that there was none.
uint poolTakeBatch(PoolJob job, bool mayClaim) {
    // Looking first keeps the cursor from overflowing, and leaves the ticket that refills the
    // chunk to a caller who may. If a race gives it to one who may not, the workgroup goes on with
    // single batches.
    uint word = atomicOr(poolChunk, 0u);
    if ((word & kPoolMaxCursor) < job.chunkBatches + uint(mayClaim)) {
        word = atomicAdd(poolChunk, 1u);
    }
    uint ticket = word & kPoolMaxCursor;
    if (ticket < job.chunkBatches) return (word >> kPoolCursorBits) + ticket;
    if (!mayClaim) return kPoolNone;

    // Exactly one caller draws the first ticket past the chunk, and refills it. Those who come
    // meanwhile claim a single batch instead of waiting. Near the end it is left empty, so that no
    // workgroup still has a chunk to do when the others have run dry.
    bool refills =
        ticket == job.chunkBatches && (word >> kPoolCursorBits) + job.taperBatches < job.batchCount;
    uint batch = poolClaim(job, refills ? job.chunkBatches : 1u);
    if (refills && batch < job.batchCount) atomicExchange(poolChunk, batch << kPoolCursorBits | 1u);
    return batch;
}

#endif
