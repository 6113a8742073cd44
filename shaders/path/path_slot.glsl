// Keeps the rest of a path in its slot, for the shading stage.
#ifndef RAYPOOL_PATH_PATH_SLOT_GLSL
#define RAYPOOL_PATH_PATH_SLOT_GLSL

#include "path/path.glsl"
#include "path/ray_slot.glsl"

// The count of rays shares its word with the count of free events.
const uint kFreeEventsShift = 24;

bool storesCounts() {
    return uses(kSamplesLights | kHasPanes | kHasSolids);
}

bool storesShadowMedia() {
    return uses(kHasSolids) && uses(kShadowsPassGlass);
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
        // Few bounce rays start apart from their shadow rays, so only those touch this plane.
        bool isOwn = keepsBounceOrigin() && isMarked(marks, kMarkOwnBounceOrigin);
        path.bounceOrigin = isOwn ? loadVector(slot, kPlaneBounceOrigin) : ray.origin;
    }
    if (uses(kHasSolids) && isMarked(marks, kMarkInSolid))
        path.media = loadWords(slot, kPlaneMedia);
    if (storesShadowMedia() && ray.passesGlass)
        path.shadowMedia = loadWords(slot, kPlaneShadowMedia);
    return path;
}

#endif
