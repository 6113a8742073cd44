// What a kernel compiled with POOL_TRACE leaves at its job's counters: a PoolTraceHeader, then
// room for kPoolTraceEvents events. Compiled as C++ and as GLSL.
#ifndef RAYPOOL_POOL_TRACE_H
#define RAYPOOL_POOL_TRACE_H

#include "pool/job.h"

POOL_SHARED_BEGIN

const uint kPoolTraceEvents = 1u << 17;

struct PoolTraceHeader {
    PoolCounters counters;
    uint eventCount;  // it may run past the room
    uint lastTick;    // when the last subgroup ended, near enough
};

// A subgroup took a batch, or ended.
struct PoolEvent {
    uint batch;  // kPoolNone for an end
    uint workgroup;
    uint subgroup;
    uint tick;  // it wraps; 0 without POOL_TRACE_CLOCK
};

POOL_SHARED_END

#endif
