#version 460
#extension GL_GOOGLE_include_directive : require
// The intersection stage: traces the rays of a wave, as the work pool hands out its slots. It
// changes nothing that it reads, so a slot may be done twice.

#include "kernels/traverse.glsl"
#include "kernels/wave.glsl"

layout(local_size_x_id = 1) in;

const uint kFewestWalking = 22u;

void main() {
    beginCounting();
    PoolLane lane = poolBegin(wave.job);
    while (poolNextShift(wave.job, lane)) {
        Slot slot = slotAt(kPoolNone);
        uint marks = 0u;
        Traversal walk;
        standStill(walk);
        vec3 tally = vec3(0.0);
        bool hasNewRay = false;
        // Each turn advances a ray, a slot has at most two, and the slots run out.
        for (;;) {
            uint taken = poolTake(wave.job, lane, slot.index == kPoolNone);
            if (taken != kPoolNone) {
                slot.index = taken;
                marks = 0u;
                tally = isNew(slot) ? firstTally() : vec3(0.0);
                hasNewRay = true;
            }
            uint working = laneCount(slot.index != kPoolNone).total;
            if (working == 0u) break;

            if (hasNewRay) {
                walk.ray = loadRay(slot, marks);
                beginTraversal(walk);
            }
            traverse(walk, working, kFewestWalking, lane, tally);
            // Reading the seed again frees a register for the steps.
            if (isPaused(walk)) judgeTriangle(walk, loadAlphaSeed(slot, marks));
            hasNewRay = slot.index != kPoolNone && isFinished(walk);
            if (hasNewRay && !finishRay(slot, marks, walk.hit, walk.ray)) {
                if (kOverlay != kOverlayNone) storeVector(slot, kPlaneTally, tally, 0u);
                slot.index = kPoolNone;
                hasNewRay = false;
            }
        }
    }
    if (gl_LocalInvocationIndex == 0u) atomicMax(given.wave.at[0].mostSpent, poolSpent(lane));
    poolEnd(wave.job);
}
