// Keeps a path and its rays in a slot of a Wave. Each kernel reads only the planes that it needs.
#ifndef RAYPOOL_PATH_STORED_GLSL
#define RAYPOOL_PATH_STORED_GLSL

#include "interop/wave.h"
#include "path/path.glsl"

struct Slot {
    PlaneArray planes;
    uint capacity;
    uint index;
};

// A path's marks hold these bits, and its counts of panes and bounces.
const uint kMarkTakesAnyHit = 1u << 0;
const uint kMarkSkipsBacks = 1u << 1;
const uint kMarkInShadowRay = 1u << 2;
const uint kMarkHasBounce = 1u << 3;  // after the shadow ray
const uint kMarkBounceTakesAnyHit = 1u << 4;
const uint kMarkHasHue = 1u << 5;
const uint kMarkOnGround = 1u << 6;
// These two are set beside the hit, which is then the bounce ray's.
const uint kMarkShadowEnded = 1u << 7;
const uint kMarkReachedLight = 1u << 8;
const uint kMarkPanesShift = 9;
const uint kMarkBouncesShift = 16;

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
    return uses(kHasCutOuts | kHasPanes) ? loadWords(slot, kPlaneAlpha) : uvec4(0u);
}

// Returns the marks that it stored.
uint storeRay(Slot slot, Ray ray, uint marks, uint bounceAlphaSeed) {
    marks |= markIf(ray.takesAnyHit, kMarkTakesAnyHit) | markIf(ray.skipsBacks, kMarkSkipsBacks);
    storeVector(slot, kPlaneOrigin, ray.origin, floatBitsToUint(ray.reach));
    storeVector(slot, kPlaneDirection, ray.direction, marks);
    if (uses(kHasCutOuts | kHasPanes)) {
        storeWords(slot, kPlaneAlpha,
                   uvec4(ray.alphaSeed, floatBitsToUint(ray.passedDistance), bounceAlphaSeed, 0u));
    }
    return marks;
}

Ray loadRay(Slot slot, out uint marks) {
    uint reach;
    vec3 origin = loadVector(slot, kPlaneOrigin, reach);
    vec3 direction = loadVector(slot, kPlaneDirection, marks);
    uvec4 alpha = loadAlphaPlane(slot);
    return Ray(origin, direction, uintBitsToFloat(reach), isMarked(marks, kMarkTakesAnyHit),
               isMarked(marks, kMarkSkipsBacks), alpha.x, uintBitsToFloat(alpha.y));
}

// What bounceRay gave when the path was stored with its shadow ray.
Ray loadBounceRay(Slot slot, uint marks, Ray shadow) {
    vec3 origin = keepsBounceOrigin() ? loadVector(slot, kPlaneBounceOrigin) : shadow.origin;
    return Ray(origin, loadVector(slot, kPlaneBounceDirection), reachFrom(origin),
               isMarked(marks, kMarkBounceTakesAnyHit), false, loadAlphaPlane(slot).z, 0.0);
}

void storeHit(Slot slot, Hit hit, uint marks) {
    storeWords(slot, kPlaneHit,
               uvec4(floatBitsToUint(hit.distance), hit.triangle, hit.placement, marks));
}

Hit loadHit(Slot slot, out uint marks) {
    uvec4 words = loadWords(slot, kPlaneHit);
    marks = words.w;
    return Hit(uintBitsToFloat(words.x), words.y, words.z);
}

void storePath(Slot slot, Path path, Errand errand, Ray ray) {
    Ray bounce = bounceRay(path, errand, ray);
    uint marks = markIf(path.inShadowRay, kMarkInShadowRay) |
                 markIf(hasBounceRay(path), kMarkHasBounce) |
                 markIf(bounce.takesAnyHit, kMarkBounceTakesAnyHit) |
                 markIf(path.hasHue, kMarkHasHue) | markIf(path.isOnGround, kMarkOnGround) |
                 path.panes << kMarkPanesShift | path.bounces << kMarkBouncesShift;
    storeRay(slot, ray, marks, bounce.alphaSeed);
    storeVector(slot, kPlaneRadiance, path.radiance, errand.item);
    storeVector(slot, kPlaneThroughput, path.throughput, floatBitsToUint(path.pdf));
    if (uses(kSamplesLights | kHasPanes))
        storeVector(slot, kPlaneBounceDirection, path.bounceDirection, path.rays);
    if (uses(kSamplesLights))
        storeVector(slot, kPlaneUnshadowed, path.unshadowed, path.receiverNormal);
    if (uses(kSamplesLights) && keepsBounceOrigin())
        storeVector(slot, kPlaneBounceOrigin, path.bounceOrigin, 0u);
    if (uses(kHasSolids)) storeWords(slot, kPlaneMedia, path.media);
}

Path loadPath(Slot slot, uint marks, out uint item) {
    Path path = kNewPath;
    path.inShadowRay = uses(kSamplesLights) && isMarked(marks, kMarkInShadowRay);
    path.hasHue = isMarked(marks, kMarkHasHue);
    path.isOnGround = isMarked(marks, kMarkOnGround);
    path.panes = (marks & (1u << kMarkBouncesShift) - 1u) >> kMarkPanesShift;
    path.bounces = marks >> kMarkBouncesShift;
    path.rays = path.bounces;  // unless there are shadow rays or panes

    uint pdf;
    path.radiance = loadVector(slot, kPlaneRadiance, item);
    path.throughput = loadVector(slot, kPlaneThroughput, pdf);
    path.pdf = uintBitsToFloat(pdf);
    if (uses(kSamplesLights | kHasPanes))
        path.bounceDirection = loadVector(slot, kPlaneBounceDirection, path.rays);
    if (uses(kSamplesLights))
        path.unshadowed = loadVector(slot, kPlaneUnshadowed, path.receiverNormal);
    if (uses(kSamplesLights) && keepsBounceOrigin())
        path.bounceOrigin = loadVector(slot, kPlaneBounceOrigin);
    if (uses(kHasSolids)) path.media = loadWords(slot, kPlaneMedia);
    return path;
}

#endif
