#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require
// The intersection stage on ray queries, in place of intersect_rays.comp. A query cannot be paused,
// so a lane takes its next ray when the subgroup's present ones have all ended.

#include "kernels/driver/find_hit.glsl"
#include "kernels/wave.glsl"
#include "pool/pool.glsl"

layout(local_size_x_id = 1) in;

// About the steps that the compute traversal would spend.
const uint kEffortOfRay = 16u;

#define CANDIDATE_OF(query, isCommitted)                                           \
    candidateOf(rayQueryGetIntersectionInstanceIdEXT(query, isCommitted),          \
                rayQueryGetIntersectionInstanceCustomIndexEXT(query, isCommitted), \
                rayQueryGetIntersectionGeometryIndexEXT(query, isCommitted),       \
                rayQueryGetIntersectionPrimitiveIndexEXT(query, isCommitted))

Candidate askDriver(Ray ray, uint flags, vec2 span, bool gathers, inout Hit held) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(frame.driver.tlas), flags, 0xffu,
                          ray.origin, span.x, ray.direction, span.y);
    while (rayQueryProceedEXT(query)) {
        if (endsRay(ray, CANDIDATE_OF(query, false), gathers, held))
            rayQueryConfirmIntersectionEXT(query);
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT)
        return kNoCandidate;
    return CANDIDATE_OF(query, true);
}

void main() {
    PoolLane lane = poolBegin(wave.job);
    while (poolNextShift(wave.job, lane)) {
        Slot slot = slotAt(kPoolNone);
        uint marks = 0u;
        // Each turn ends a ray, a slot has at most two, and the slots run out.
        for (;;) {
            uint taken = poolTake(wave.job, lane, slot.index == kPoolNone);
            if (taken != kPoolNone) {
                slot.index = taken;
                marks = 0u;
            }
            if (slot.index == kPoolNone) break;

            Ray ray = loadRay(slot, marks);
            if (!finishRay(slot, marks, findHit(ray, true), ray)) slot.index = kPoolNone;
            poolSpend(lane, kEffortOfRay);
        }
    }
    if (gl_LocalInvocationIndex == 0u) atomicMax(given.wave.at[0].mostSpent, poolSpent(lane));
    poolEnd(wave.job);
}
