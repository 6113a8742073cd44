// Records who took which batch. pool.glsl includes it under POOL_TRACE. POOL_TRACE_CLOCK adds
// times, and needs the device's shaderDeviceClock feature.
#ifndef RAYPOOL_POOL_TRACE_GLSL
#define RAYPOOL_POOL_TRACE_GLSL

#include "pool/batches.glsl"
#include "pool/lanes.glsl"
#include "pool/trace.h"

#ifdef POOL_TRACE_CLOCK
#extension GL_EXT_shader_realtime_clock : require
#endif

// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 4) buffer PoolTraceAddress {
    PoolTraceHeader header;
    PoolEvent events[];
};
// clang-format on

uint poolTick() {
#ifdef POOL_TRACE_CLOCK
    // Without its lowest bits, a clock of nanoseconds takes a minute to wrap.
    uvec2 clock = clockRealtime2x32EXT();
    return clock.y << 28 | clock.x >> 4;
#else
    return 0u;
#endif
}

// For one lane of a subgroup.
void poolRecord(PoolJob job, uint batch) {
    if (job.batchCount == 0u) return;  // an empty job need have no counters
    PoolTraceAddress trace = PoolTraceAddress(uvec2(job.countersLow, job.countersHigh));
    uint tick = poolTick();
    uint slot = atomicAdd(trace.header.eventCount, 1u);
    if (slot < kPoolTraceEvents) {
        trace.events[slot] = PoolEvent(batch, gl_WorkGroupID.x, laneSubgroup(), tick);
    }
    if (batch == kPoolNone) atomicExchange(trace.header.lastTick, tick);
}

#endif
