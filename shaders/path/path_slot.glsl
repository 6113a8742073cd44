// Keeps the rest of a path in its slot, for the shading stage.
#ifndef RAYPOOL_PATH_PATH_SLOT_GLSL
#define RAYPOOL_PATH_PATH_SLOT_GLSL

#include "path/path.glsl"
#include "path/ray_slot.glsl"

// The count of rays shares its word with the count of free events, and with three marks.
const uint kCountsReflection = 1u << 22;
const uint kCountsAimed = 1u << 23;
const uint kFreeEventsShift = 24;
const uint kCountsSeekGuide = 1u << 31;

// A path's item shares its word with its branch, and with a mark that it is a sibling.
const uint kBranchShift = 26;
const uint kItemOfSibling = 1u << 31;

bool storesCounts() {
    return uses(kIsGuided | kSamplesLights | kHasPanes | kHasSolids | kWritesAovs |
                kGroundReflects);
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
    uint name = pathId.item;
    if (uses(kIsGuided))
        name |= pathId.branch << kBranchShift | markIf(path.sibling != 0u, kItemOfSibling);
    storeVector(slot, kPlaneRadiance, path.radiance, name);
    storeVector(slot, kPlaneThroughput, path.throughput, floatBitsToUint(path.pdf));
    if (storesCounts()) {
        storeVector(slot, kPlaneBounceDirection, path.bounceDirection,
                    path.rays | path.freeEvents << kFreeEventsShift |
                        markIf(isReflection(path), kCountsReflection) |
                        markIf(path.isAimed, kCountsAimed) |
                        markIf(path.seeksGuide, kCountsSeekGuide));
    }
    if (uses(kSamplesLights))
        storeVector(slot, kPlaneUnshadowed, path.unshadowed, path.receiverNormal);
    if (keepsBounceOrigin() && hasOwnOrigin)
        storeVector(slot, kPlaneBounceOrigin, bounce.origin, 0u);
    if (isInSolid) storeWords(slot, kPlaneMedia, path.media);
    if (storesShadowMedia() && ray.passesGlass)
        storeWords(slot, kPlaneShadowMedia, path.shadowMedia);
    if (keepsTurn())
        storeVector(slot, kPlaneTurn, path.turn.position, floatBitsToUint(path.turn.pdf));
}

// `ray` is the slot's.
Path loadPath(Slot slot, uint marks, Ray ray, out uint name) {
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
    path.radiance = loadVector(slot, kPlaneRadiance, name);
    path.throughput = loadVector(slot, kPlaneThroughput, pdf);
    path.pdf = uintBitsToFloat(pdf);
    if (storesCounts()) {
        uint counts;
        path.bounceDirection = loadVector(slot, kPlaneBounceDirection, counts);
        path.rays = counts & kCountsReflection - 1u;
        path.isReflection = isMarked(counts, kCountsReflection);
        path.isAimed = isMarked(counts, kCountsAimed);
        path.freeEvents = (counts & ~kCountsSeekGuide) >> kFreeEventsShift;
        path.seeksGuide = isMarked(counts, kCountsSeekGuide);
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
    if (keepsTurn()) {
        vec4 turn = uintBitsToFloat(loadWords(slot, kPlaneTurn));
        path.turn = Turn(turn.xyz, turn.w);
    }
    return path;
}

// A slot as the shading stage finds it.
struct Arrival {
    Path path;
    PathId pathId;
    Ray ray;
    Hit hit;
    uint marks;
};

// If `isNew`, the slot holds only the camera ray of `newItem`.
Arrival loadArrival(Pass pass, Slot slot, bool isNew, uint newItem) {
    uint marks = 0u;
    Ray ray = loadRay(slot, marks);
    Hit hit = loadHit(slot, kPlaneHit, marks);
    uint name = uses(kIsGuided) ? newItem | 1u << kBranchShift : newItem;
    Path path = kNewPath;
    if (!isNew) path = loadPath(slot, marks, ray, name);
    if (!uses(kIsGuided)) return Arrival(path, pathIdOf(pass, name), ray, hit, marks);

    if (isMarked(name, kItemOfSibling)) hit = loadHit(slot, kPlaneUnshadowed, path.sibling);
    PathId pathId =
        pathIdOf(pass, name & (1u << kBranchShift) - 1u, (name & ~kItemOfSibling) >> kBranchShift);
    return Arrival(path, pathId, ray, hit, marks);
}

// Copies a path and its hit into `count` slots from `first` on, as the siblings 1 to `count`. Their
// rays are blind, so the intersection stage passes over them.
void storeSiblings(Slot first, uint count, Arrival parent) {
    Path path = parent.path;
    Ray ray = parent.ray;
    if (path.inShadowRay) {
        ray = bounceRay(path, parent.pathId, ray);
        path.panes = 0u;
    }
    ray.reach = kBlindReach;
    path.inShadowRay = path.seeksGuide = false;
    for (path.sibling = 1u; path.sibling <= count; ++path.sibling) {
        Slot slot = Slot(first.planes, first.capacity, first.index + path.sibling - 1u);
        storePath(slot, path, parent.pathId, ray);
        storeHit(slot, kPlaneUnshadowed, parent.hit, path.sibling);
    }
}

#endif
