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

Ray loadRay(Slot slot, out uint marks) {
    uint reach;
    vec3 origin = loadVector(slot, kPlaneOrigin, reach);
    vec3 direction = loadVector(slot, kPlaneDirection, marks);
    uvec4 alpha = loadAlphaPlane(slot);
    return Ray(origin, direction, uintBitsToFloat(reach), isMarked(marks, kMarkTakesAnyHit),
               isMarked(marks, kMarkSkipsBacks), isMarked(marks, kMarkPassesGlass), alpha.x,
               uintBitsToFloat(alpha.y));
}

// Few bounce rays start apart from their shadow rays, so only those touch this plane.
vec3 loadBounceOrigin(Slot slot, uint marks, Ray shadow) {
    bool isOwn = isMarked(marks, kMarkOwnBounceOrigin);
    return isOwn ? loadVector(slot, kPlaneBounceOrigin) : shadow.origin;
}

// What bounceRay gave when the path was stored with its shadow ray.
Ray loadBounceRay(Slot slot, uint marks, Ray shadow) {
    vec3 origin = loadBounceOrigin(slot, marks, shadow);
    return Ray(origin, loadVector(slot, kPlaneBounceDirection), reachFrom(origin),
               isMarked(marks, kMarkBounceTakesAnyHit), false, false, loadAlphaPlane(slot).z, 0.0);
}

void storeHit(Slot slot, Hit hit, uint marks) {
    uint instanceAndMargin = hit.instance + 1u | floatBitsToUint(hit.margin) & kMarginBits;
    storeWords(slot, kPlaneHit,
               uvec4(floatBitsToUint(hit.distance), hit.triangle, instanceAndMargin, marks));
}

Hit loadHit(Slot slot, out uint marks) {
    uvec4 words = loadWords(slot, kPlaneHit);
    marks = words.w;
    return Hit(uintBitsToFloat(words.x), words.y, (words.z & ~kMarginBits) - 1u,
               uintBitsToFloat(words.z & kMarginBits));
}

// What an intersection stage does with a hit. A shadow ray is followed at once by the bounce ray,
// which saves a round: then this returns true, and makes that `ray`.
bool finishRay(Slot slot, inout uint marks, Hit hit, inout Ray ray) {
    bool hasHit = hit.triangle != kNoTriangle;
    bool isShadowRay = (marks & (kMarkInShadowRay | kMarkShadowEnded)) == kMarkInShadowRay;
    if (isShadowRay && !(hasHit && canPass(ray, hit))) {
        marks |= kMarkShadowEnded | markIf(!hasHit, kMarkReachedLight);
        if (isMarked(marks, kMarkHasBounce)) {
            ray = loadBounceRay(slot, marks, ray);
            return true;
        }
    }
    storeHit(slot, hit, marks);
    return false;
}

#endif
