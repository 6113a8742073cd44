// Keeps a path's rays and its hit in a slot of a Wave. It is all that the stages tell each other.
#ifndef RAYPOOL_PATH_RAY_SLOT_GLSL
#define RAYPOOL_PATH_RAY_SLOT_GLSL

#include "interop/wave.h"
#include "trace/ray.glsl"

struct Slot {
    PlaneArray planes;
    uint capacity;
    uint index;
};

// A path's marks hold these bits, and its counts of panes and events.
const uint kMarkTakesAnyHit = 1u << 0;
const uint kMarkSkipsBacks = 1u << 1;
const uint kMarkInShadowRay = 1u << 2;
const uint kMarkHasBounce = 1u << 3;  // after the shadow ray
const uint kMarkBounceTakesAnyHit = 1u << 4;
const uint kMarkHasWavelength = 1u << 5;
const uint kMarkOnGround = 1u << 6;
const uint kMarkPassesGlass = 1u << 7;
const uint kMarkIsView = 1u << 8;
const uint kMarkLightIsDistant = 1u << 9;
const uint kMarkOwnBounceOrigin = 1u << 10;  // else it is the shadow ray's
const uint kMarkInSolid = 1u << 11;
// These two are set beside the hit, which is then the bounce ray's.
const uint kMarkShadowEnded = 1u << 12;
const uint kMarkReachedLight = 1u << 13;
const uint kMarkPanesShift = 14;
const uint kMarkEventsShift = 21;

// A hit's instance shares its word with the sign and the exponent of its margin.
const uint kMarginBits = 0xff800000u;

bool isMarked(uint marks, uint mark) {
    return (marks & mark) != 0u;
}

uint markIf(bool holds, uint mark) {
    return holds ? mark : 0u;
}

uvec4 loadWords(Slot slot, uint plane) {
    return slot.planes.at[plane * slot.capacity + slot.index];
}

void storeWords(Slot slot, uint plane, uvec4 words) {
    slot.planes.at[plane * slot.capacity + slot.index] = words;
}

vec3 loadVector(Slot slot, uint plane, out uint word) {
    uvec4 words = loadWords(slot, plane);
    word = words.w;
    return uintBitsToFloat(words.xyz);
}

vec3 loadVector(Slot slot, uint plane) {
    return uintBitsToFloat(loadWords(slot, plane).xyz);
}

void storeVector(Slot slot, uint plane, vec3 vector, uint word) {
    storeWords(slot, plane, uvec4(floatBitsToUint(vector), word));
}

uvec4 loadAlphaPlane(Slot slot) {
    return uses(kHasCutOuts) || raysPass() ? loadWords(slot, kPlaneAlpha) : uvec4(0u);
}

// Of the ray that is under way.
uint loadAlphaSeed(Slot slot, uint marks) {
    uvec4 alpha = loadAlphaPlane(slot);
    return isMarked(marks, kMarkShadowEnded) ? alpha.z : alpha.x;
}

void storeRay(Slot slot, Ray ray, uint marks, uint bounceAlphaSeed) {
    marks |= markIf(ray.takesAnyHit, kMarkTakesAnyHit) | markIf(ray.skipsBacks, kMarkSkipsBacks) |
             markIf(ray.passesGlass, kMarkPassesGlass);
    storeVector(slot, kPlaneOrigin, ray.origin, floatBitsToUint(ray.reach));
    storeVector(slot, kPlaneDirection, ray.direction, marks);
    if (uses(kHasCutOuts) || raysPass()) {
        storeWords(slot, kPlaneAlpha,
                   uvec4(ray.alphaSeed, floatBitsToUint(ray.passedDistance), bounceAlphaSeed, 0u));
    }
}

// The slot's first ray if `marks` is 0, which then become the slot's. After finishRay has ended a
// shadow ray, it is the bounce ray. Both take the same loads, so a subgroup waits for memory once.
Ray loadRay(Slot slot, inout uint marks) {
    bool isBounce = isMarked(marks, kMarkShadowEnded);
    uint originPlane = isMarked(marks, kMarkOwnBounceOrigin) ? kPlaneBounceOrigin : kPlaneOrigin;
    uint reach;
    uint word;
    vec3 origin = loadVector(slot, originPlane, reach);
    vec3 direction = loadVector(slot, isBounce ? kPlaneBounceDirection : kPlaneDirection, word);
    uvec4 alpha = loadAlphaPlane(slot);
    if (isBounce) {
        return Ray(origin, direction, reachFrom(origin), isMarked(marks, kMarkBounceTakesAnyHit),
                   false, false, alpha.z, 0.0);
    }
    marks = word;
    return Ray(origin, direction, uintBitsToFloat(reach), isMarked(marks, kMarkTakesAnyHit),
               isMarked(marks, kMarkSkipsBacks), isMarked(marks, kMarkPassesGlass), alpha.x,
               uintBitsToFloat(alpha.y));
}

void storeHit(Slot slot, uint plane, Hit hit, uint word) {
    uint instanceAndMargin = hit.instance + 1u | floatBitsToUint(hit.margin) & kMarginBits;
    storeWords(slot, plane,
               uvec4(floatBitsToUint(hit.distance), hit.triangle, instanceAndMargin, word));
}

Hit loadHit(Slot slot, uint plane, out uint word) {
    uvec4 words = loadWords(slot, plane);
    word = words.w;
    return Hit(uintBitsToFloat(words.x), words.y, (words.z & ~kMarginBits) - 1u,
               uintBitsToFloat(words.z & kMarginBits));
}

// What an intersection stage does with a hit. A shadow ray is followed at once by the bounce ray,
// which saves a round: then this returns true, and loadRay gives that.
bool finishRay(Slot slot, inout uint marks, Hit hit, Ray ray) {
    bool hasHit = hit.triangle != kNoTriangle;
    bool isShadowRay = (marks & (kMarkInShadowRay | kMarkShadowEnded)) == kMarkInShadowRay;
    if (isShadowRay && !(hasHit && canPass(ray, hit))) {
        marks |= kMarkShadowEnded | markIf(!hasHit, kMarkReachedLight);
        if (isMarked(marks, kMarkHasBounce)) return true;
    }
    storeHit(slot, kPlaneHit, hit, marks);
    return false;
}

#endif
