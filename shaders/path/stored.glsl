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

// The count of rays shares its word with the count of free events.
const uint kFreeEventsShift = 24;
// A hit's placement shares its word with the sign and the exponent of its margin.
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

bool storesCounts() {
    return uses(kSamplesLights | kHasPanes | kHasSolids);
}

bool storesShadowMedia() {
    return uses(kHasSolids) && shadowsPassGlass(kFeatures);
}

uvec4 loadAlphaPlane(Slot slot) {
    return uses(kHasCutOuts) || raysPass() ? loadWords(slot, kPlaneAlpha) : uvec4(0u);
}

// Returns the marks that it stored.
uint storeRay(Slot slot, Ray ray, uint marks, uint bounceAlphaSeed) {
    marks |= markIf(ray.takesAnyHit, kMarkTakesAnyHit) | markIf(ray.skipsBacks, kMarkSkipsBacks) |
             markIf(ray.passesGlass, kMarkPassesGlass);
    storeVector(slot, kPlaneOrigin, ray.origin, floatBitsToUint(ray.reach));
    storeVector(slot, kPlaneDirection, ray.direction, marks);
    if (uses(kHasCutOuts) || raysPass()) {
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
               isMarked(marks, kMarkSkipsBacks), isMarked(marks, kMarkPassesGlass), alpha.x,
               uintBitsToFloat(alpha.y));
}

// Few bounce rays start apart from their shadow rays, so only those touch this plane.
vec3 loadBounceOrigin(Slot slot, uint marks, Ray shadow) {
    bool isOwn = keepsBounceOrigin() && isMarked(marks, kMarkOwnBounceOrigin);
    return isOwn ? loadVector(slot, kPlaneBounceOrigin) : shadow.origin;
}

// What bounceRay gave when the path was stored with its shadow ray.
Ray loadBounceRay(Slot slot, uint marks, Ray shadow) {
    vec3 origin = loadBounceOrigin(slot, marks, shadow);
    return Ray(origin, loadVector(slot, kPlaneBounceDirection), reachFrom(origin),
               isMarked(marks, kMarkBounceTakesAnyHit), false, false, loadAlphaPlane(slot).z, 0.0);
}

void storeHit(Slot slot, Hit hit, uint marks) {
    uint placeAndMargin = hit.placement + 1u | floatBitsToUint(hit.margin) & kMarginBits;
    storeWords(slot, kPlaneHit,
               uvec4(floatBitsToUint(hit.distance), hit.triangle, placeAndMargin, marks));
}

Hit loadHit(Slot slot, out uint marks) {
    uvec4 words = loadWords(slot, kPlaneHit);
    marks = words.w;
    return Hit(uintBitsToFloat(words.x), words.y, (words.z & ~kMarginBits) - 1u,
               uintBitsToFloat(words.z & kMarginBits));
}

void storePath(Slot slot, Path path, PathId pathId, Ray ray) {
    Ray bounce = bounceRay(path, pathId, ray);
    bool hasOwnOrigin = uses(kSamplesLights) && path.inShadowRay && bounce.origin != ray.origin;
    bool isInSolid = uses(kHasSolids) && path.media.x != kAir;
    uint marks =
        markIf(path.inShadowRay, kMarkInShadowRay) | markIf(hasBounceRay(path), kMarkHasBounce) |
        markIf(bounce.takesAnyHit, kMarkBounceTakesAnyHit) |
        markIf(path.hasWavelength, kMarkHasWavelength) | markIf(path.isOnGround, kMarkOnGround) |
        markIf(path.isView, kMarkIsView) | markIf(path.lightIsDistant, kMarkLightIsDistant) |
        markIf(isInSolid, kMarkInSolid) | markIf(hasOwnOrigin, kMarkOwnBounceOrigin) |
        path.panes << kMarkPanesShift | path.events << kMarkEventsShift;
    storeRay(slot, ray, marks, bounce.alphaSeed);
    storeVector(slot, kPlaneRadiance, path.radiance, pathId.item);
    storeVector(slot, kPlaneThroughput, path.throughput, floatBitsToUint(path.pdf));
    if (storesCounts()) {
        storeVector(slot, kPlaneBounceDirection, path.bounceDirection,
                    path.rays | path.freeEvents << kFreeEventsShift);
    }
    if (uses(kSamplesLights))
        storeVector(slot, kPlaneUnshadowed, path.unshadowed, path.receiverNormal);
    if (keepsBounceOrigin() && hasOwnOrigin)
        storeVector(slot, kPlaneBounceOrigin, bounce.origin, 0u);
    if (isInSolid) storeWords(slot, kPlaneMedia, path.media);
    if (storesShadowMedia() && ray.passesGlass)
        storeWords(slot, kPlaneShadowMedia, path.shadowMedia);
}

// `ray` is the slot's.
Path loadPath(Slot slot, uint marks, Ray ray, out uint item) {
    Path path = kNewPath;
    path.inShadowRay = uses(kSamplesLights) && isMarked(marks, kMarkInShadowRay);
    path.hasWavelength = isMarked(marks, kMarkHasWavelength);
    path.isView = isMarked(marks, kMarkIsView);
    path.isOnGround = isMarked(marks, kMarkOnGround);
    path.lightIsDistant = isMarked(marks, kMarkLightIsDistant);
    path.panes = (marks & (1u << kMarkEventsShift) - 1u) >> kMarkPanesShift;
    path.events = marks >> kMarkEventsShift;
    path.rays = path.events;  // unless there are shadow rays or panes

    uint pdf;
    path.radiance = loadVector(slot, kPlaneRadiance, item);
    path.throughput = loadVector(slot, kPlaneThroughput, pdf);
    path.pdf = uintBitsToFloat(pdf);
    if (storesCounts()) {
        uint counts;
        path.bounceDirection = loadVector(slot, kPlaneBounceDirection, counts);
        path.rays = counts & (1u << kFreeEventsShift) - 1u;
        path.freeEvents = counts >> kFreeEventsShift;
    }
    if (uses(kSamplesLights)) {
        path.unshadowed = loadVector(slot, kPlaneUnshadowed, path.receiverNormal);
        path.bounceOrigin = loadBounceOrigin(slot, marks, ray);
    }
    if (uses(kHasSolids) && isMarked(marks, kMarkInSolid))
        path.media = loadWords(slot, kPlaneMedia);
    if (storesShadowMedia() && ray.passesGlass)
        path.shadowMedia = loadWords(slot, kPlaneShadowMedia);
    return path;
}

#endif
