// The order in which a pipeline's lanes take the slots. A driver with no ray-tracing cores walks a
// subgroup's rays in step, so it is faster if they start near each other and point one way.
#ifndef RAYPOOL_KERNELS_DRIVER_RAY_ORDER_GLSL
#define RAYPOOL_KERNELS_DRIVER_RAY_ORDER_GLSL

#extension GL_EXT_buffer_reference_uvec2 : require

#define WAVE_EXTRA_ARGUMENTS CounterArray bins;
#include "kernels/wave.glsl"
#include "pool/pacing.glsl"

bool sortsRays() {
    return wave.intersectLanes.x >= kFewestRaysToSort && wave.carried > 0u;
}

uint slotOfPlace(uint place) {
    return poolGridItemAt(wave.job.first + place, wave.job.itemCount);
}

// The survivors' hits are not written until the next round, so their plane has four words for each
// place to spare. These are its bin, its rank there, and the slot that its lane traces.
const uint kColumnBin = 0;
const uint kColumnRank = 1;
const uint kColumnSlot = 2;

#define SPARE_WORD(column, place) \
    CounterArray(wave.survivors).at[(4u * kPlaneHit + (column)) * wave.capacity + (place)]

#endif
