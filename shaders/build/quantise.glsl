// Planes that enclose a box in exact arithmetic, found with floats alone. Steps have 8 significant
// bits, so a byte times a step is exact. A distance is rounded, but only to a neighbouring float,
// so a float strictly to one side of it is on that side of the exact distance too. That holds in
// any rounding mode, and the least step is far above what a device may flush to zero.
#ifndef RAYPOOL_BUILD_QUANTISE_GLSL
#define RAYPOOL_BUILD_QUANTISE_GLSL

#include "interop/wide_node.h"

const float kLastPlane = 255.0;
const vec3 kEmptyLo = vec3(3e38);  // and its negative is an empty box's `hi`

struct SlotBoxes {
    vec3 lo[8];
    vec3 hi[8];
};

// The least whose last plane lies beyond `hi`.
vec3 gridStep(vec3 origin, vec3 hi) {
    const uint kUnit = 1u << 16;
    precise vec3 extent = hi - origin;
    uvec3 bits = floatBitsToUint(max(extent / kLastPlane, 1e-30)) & ~(kUnit - 1u);
    for (uint turn = 0u; turn < 2u; ++turn) {
        precise vec3 reach = kLastPlane * uintBitsToFloat(bits);
        bits += kUnit * uvec3(lessThanEqual(reach, extent));
    }
    return uintBitsToFloat(bits);
}

// In both, the division only finds the nearest plane, and an exact comparison decides.
uvec3 planeBelow(vec3 origin, vec3 step, vec3 point) {
    precise vec3 distance = point - origin;
    vec3 plane = round(distance / step);
    precise vec3 reach = plane * step;
    return uvec3(max(plane - vec3(greaterThanEqual(reach, distance)), 0.0));
}

uvec3 planeAbove(vec3 origin, vec3 step, vec3 point) {
    precise vec3 distance = point - origin;
    vec3 plane = round(distance / step);
    precise vec3 reach = plane * step;
    return uvec3(plane + vec3(lessThanEqual(reach, distance))) * uvec3(notEqual(point, origin));
}

// Sets the node's grid and planes, and returns the far corner of its box.
vec3 quantise(SlotBoxes boxes, inout WideNode node) {
    vec3 lo = kEmptyLo;
    vec3 hi = -kEmptyLo;
    for (uint slot = 0u; slot < 8u; ++slot) {
        lo = min(lo, boxes.lo[slot]);
        hi = max(hi, boxes.hi[slot]);
    }
    if (lo.x > hi.x) lo = hi = vec3(0.0);
    vec3 step = gridStep(lo, hi);

    uvec3 words[4] = {uvec3(0u), uvec3(0u), uvec3(0u), uvec3(0u)};
    for (uint slot = 0u; slot < 8u; ++slot) {
        // An empty slot is turned inside out, so that hardly any ray passes its box test.
        bool isEmpty = boxes.lo[slot].x > boxes.hi[slot].x;
        uvec3 below = isEmpty ? uvec3(kLastPlane) : planeBelow(lo, step, boxes.lo[slot]);
        uvec3 above = isEmpty ? uvec3(0u) : planeAbove(lo, step, boxes.hi[slot]);
        words[slot / 4u] |= below << 8u * (slot % 4u);
        words[2u + slot / 4u] |= above << 8u * (slot % 4u);
    }

    node.origin = lo;
    node.stepXY = floatBitsToUint(step.x) | floatBitsToUint(step.y) >> 16;
    node.stepZ = step.z;
    node.planesX = uvec4(words[0].x, words[1].x, words[2].x, words[3].x);
    node.planesY = uvec4(words[0].y, words[1].y, words[2].y, words[3].y);
    node.planesZ = uvec4(words[0].z, words[1].z, words[2].z, words[3].z);
    return hi;
}

#endif
