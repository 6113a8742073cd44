// A counter and an append queue that cost one atomic a subgroup, and take no lock. Any lanes of any
// workgroups may call them. Read the results in a later dispatch.
#ifndef RAYPOOL_POOL_AGGREGATED_GLSL
#define RAYPOOL_POOL_AGGREGATED_GLSL

#include "pool/job.h"
#include "pool/lanes.glsl"
#include "pool/words.glsl"

// The host zeroes all but `capacity`.
// clang-format off
layout(buffer_reference, std430, buffer_reference_align = 8) buffer PoolCounter {
    uint low;
    uint high;
};
layout(buffer_reference, std430, buffer_reference_align = 4) buffer PoolQueue {
    uint capacity;
    uint size;        // slots asked for, which may be past the capacity
    uint overflowed;  // 1 once a value has been dropped
    uint slots[];
};
// clang-format on

// Adds 1 for each lane that is `counted`.
void counterAdd(PoolCounter counter, bool counted) {
    uint total = laneCount(counted).total;
    if (laneIsLeader() && total != 0u) {
        if (atomicAdd(counter.low, total) > ~total) atomicAdd(counter.high, 1u);
    }
}

// The first half of queueAppend. The leader gets (first slot, slots), and the others no slots.
uvec2 queueReserve(PoolQueue queue, bool appends) {
    uint total = laneCount(appends).total;
    if (!laneIsLeader() || total == 0u) return uvec2(0u);
    return uvec2(atomicAdd(queue.size, total), total);
}

// The second half. Vulkan does not promise that the lanes have rejoined after the leader's atomic.
// So one that misses its leader reserves for itself, and the slot meant for it gets kPoolNone.
bool queueFill(PoolQueue queue, uvec2 reserved, bool appends, uint value) {
    LaneCount askers = laneCount(appends);
    uvec2 offer = laneFromLeader(reserved);
    uint given = uint(laneIsLeader()) * min(askers.total, offer.y);

    for (uint slot = reserved.x + given; slot != reserved.x + reserved.y; ++slot) {
        if (slot < queue.capacity) queue.slots[slot] = kPoolNone;
    }
    if (!appends) return true;
    uint slot = askers.before < offer.y ? offer.x + askers.before : atomicAdd(queue.size, 1u);
    if (slot >= queue.capacity) {
        atomicOr(queue.overflowed, 1u);
        return false;
    }
    queue.slots[slot] = value;
    return true;
}

// Stores the `value` of each lane that `appends`, and returns false to one that found no room.
// Readers skip slots that hold kPoolNone; a device whose lanes rejoin after a branch leaves none.
bool queueAppend(PoolQueue queue, bool appends, uint value) {
    return queueFill(queue, queueReserve(queue, appends), appends, value);
}

#endif
