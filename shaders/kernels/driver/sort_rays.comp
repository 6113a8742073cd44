#version 460
#extension GL_GOOGLE_include_directive : require
// A counting sort of a dispatch's slots, by the cell in which their rays start and then by their
// direction. Each of its three steps is a dispatch.

#include "kernels/driver/ray_order.glsl"
#include "math/random.glsl"

layout(local_size_x = kSlotWorkgroup) in;
layout(constant_id = 0) const uint kStep = kSortCounts;

const uint kDirectionBits = 8;
const float kCellsPerRadius = 16.0;

// A square of an octahedral map, in Morton order.
uint directionBin(vec3 direction) {
    vec3 d = direction / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    vec2 folded = d.y >= 0.0
                      ? d.xz
                      : (1.0 - abs(d.zx)) * mix(vec2(1.0), vec2(-1.0), lessThan(d.xz, vec2(0.0)));
    uvec2 square = uvec2(clamp(8.0 * folded + 8.0, 0.0, 15.0)) & 15u;
    square = (square | square << 2) & 0x33u;
    square = (square | square << 1) & 0x55u;
    return square.x | square.y << 1;
}

uint binOf(Slot slot) {
    uint marks;
    vec3 origin = loadVector(slot, kPlaneOrigin);
    vec3 direction = loadVector(slot, kPlaneDirection, marks);
    // Camera rays are in good order as they come.
    if (isNew(slot)) return (kRayBins / 2u + slot.index / 32u) % kRayBins;
    if (isMarked(marks, kMarkInShadowRay) && isMarked(marks, kMarkHasBounce))
        direction = loadVector(slot, kPlaneBounceDirection);
    uvec3 cell = uvec3(ivec3(floor(origin * (kCellsPerRadius / frame.transport.sceneRadius))));
    uint code = hash(cell.x + 1021u * cell.y + 1048573u * cell.z);
    return (code << kDirectionBits | directionBin(direction)) % kRayBins;
}

// `bins` has the counts, then the bins' starts, then the total so far.
void main() {
    if (!sortsRays()) return;
    uint lane = gl_GlobalInvocationID.x;
    if (kStep == kSortFindsStarts) {
        // Runs of bins may lie in any order, so they need no scan among them.
        uint first = lane * kRayBinsPerLane;
        uint total = 0u;
        for (uint i = 0u; i < kRayBinsPerLane; ++i) total += bins.at[first + i];
        if (total == 0u) return;
        uint start = atomicAdd(bins.at[2u * kRayBins], total);
        for (uint i = 0u; i < kRayBinsPerLane; ++i) {
            bins.at[kRayBins + first + i] = start;
            start += bins.at[first + i];
            bins.at[first + i] = 0u;
        }
    } else if (lane >= wave.intersectLanes.x) {
        return;
    } else if (kStep == kSortCounts) {
        if (lane == 0u) bins.at[2u * kRayBins] = 0u;
        uint bin = binOf(slotAt(slotOfPlace(lane)));
        SPARE_WORD(kColumnBin, lane) = bin;
        SPARE_WORD(kColumnRank, lane) = atomicAdd(bins.at[bin], 1u);
    } else {
        uint start = bins.at[kRayBins + SPARE_WORD(kColumnBin, lane)];
        SPARE_WORD(kColumnSlot, start + SPARE_WORD(kColumnRank, lane)) = slotOfPlace(lane);
    }
}
