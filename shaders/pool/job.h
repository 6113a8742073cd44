// What the host and the work pool tell each other. Compiled as C++ and as GLSL, with no includes
// beyond the standard library's.
#ifndef RAYPOOL_POOL_JOB_H
#define RAYPOOL_POOL_JOB_H

#ifdef __cplusplus
#include <cstdint>
#define POOL_SHARED_BEGIN namespace raypool::pool {
#define POOL_SHARED_END }
namespace raypool::pool {
using uint = uint32_t;
using PoolPointer = uint64_t;  // a device address
}  // namespace raypool::pool
#else
#define POOL_SHARED_BEGIN
#define POOL_SHARED_END
#define PoolPointer uvec2
#endif

POOL_SHARED_BEGIN

const uint kPoolNone = ~0u;

// The values of specialization constant 0.
const uint kSchedulerPool = 0;     // subgroups take batches from a chunk that a workgroup shares
const uint kSchedulerGrid = 1;     // each lane has one item, by its place in the dispatch
const uint kSchedulerGlobal = 2;   // subgroups take each batch from the global counter
const uint kSchedulerManager = 3;  // a workgroup gets its next chunk between barriers

// A workgroup's shared word is (first batch of its chunk) << kPoolCursorBits | cursor.
const uint kPoolCursorBits = 10;
const uint kPoolMaxCursor = (1u << kPoolCursorBits) - 1u;
const uint kPoolMaxBatches = 1u << (32u - kPoolCursorBits);  // in one dispatch

// Set in PoolCounters::next once no more batches may be claimed.
const uint kPoolClosed = 1u << 31;

// Device memory that the host zeroes before each dispatch and reads after it.
struct PoolCounters {
    uint next;      // batches claimed; it may run past the job's last
    uint closedAt;  // what `next` was when it was closed
    uint cutLanes;  // lanes whose loops the driver ended early, which spoils the dispatch
};

// One dispatch's share of the items [0, itemCount). Pass it in push constants.
struct PoolJob {
    uint countersLow;  // the halves of the PoolCounters' device address
    uint countersHigh;
    uint itemCount;
    uint first;  // batch b starts at item first + b * batchSize
    uint batchCount;
    uint batchSize;
    uint chunkBatches;
    uint taperBatches;  // about this many at the end are claimed singly, not in chunks
    uint budget;        // a lane claims no more once it has spent this much; at least 1
    uint closes;  // if not 0, the first lane to end closes the pool to workgroups that start late
};

#ifdef __cplusplus
static_assert(sizeof(PoolCounters) == 12 && sizeof(PoolJob) == 40);
#endif

POOL_SHARED_END

#endif
