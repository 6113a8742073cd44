#version 460
#extension GL_GOOGLE_include_directive : require
// The shading stage: takes the slots whose rays were just traced, one a lane, and packs the paths
// that go on. Sorting them by material first costs more than it saves.

#include "film/branches.glsl"
#include "film/overlay.glsl"
#include "kernels/wave.glsl"
#include "path/path_slot.glsl"
#include "pool/items.glsl"

layout(local_size_x = kSlotWorkgroup) in;

// Returns whether the path goes on, with `ray`.
bool shade(inout Path path, inout PathId pathId, Hit hit, uint marks, inout Ray ray) {
    if (uses(kSamplesLights) && isMarked(marks, kMarkShadowEnded)) {
        ++path.rays;
        endShadowRay(path, pathId, ray, isMarked(marks, kMarkReachedLight));
        if (!hasBounceRay(path)) return false;
        ray = bounceRay(path, pathId, ray);
    }
    return advancePath(path, pathId, hit, ray);
}

// Compilers make this one atomic a subgroup, and it leaves no gaps if lanes have split. It returns
// false if the slots have run out, which the planner will see.
bool claimSlots(uint count, out Slot first) {
    first = Slot(wave.survivors, wave.capacity, atomicAdd(given.wave.at[0].survivorCount, count));
    return !uses(kIsGuided) || first.index + count <= wave.capacity;
}

void endBranch(PathId pathId, PathResult result) {
    if (isFirstBranch(pathId)) {
        result.rays |= markIf(pathId.branch != 1u, kResultWasSplit);
        given.pass.results.at[pathId.item] = result;
    } else {
        addBranch(given.pass, pathId.item, guidingOf(pathId).level, result,
                  unitFloat(randomBits(pathId.sequence, kDrawRounding)));
    }
}

void main() {
    if (gl_GlobalInvocationID.x >= poolPlacesDone(wave.job)) return;
    Slot slot = slotAt(poolItemAt(wave.job, wave.job.first + gl_GlobalInvocationID.x));
    Arrival arrival = loadArrival(given.pass, slot, isNew(slot), newItemOf(slot));
    Path path = arrival.path;
    PathId pathId = arrival.pathId;
    Ray ray = arrival.ray;
    Hit hit = arrival.hit;

    vec3 tally = path.radiance;
    bool goesOn = shade(path, pathId, hit, arrival.marks, ray);
    if (kOverlay != kOverlayNone) {
        tallyPhase(tally, kPhaseRest, uint(hit.triangle != kNoTriangle), 1.0);
        path.radiance = tally + loadVector(slot, kPlaneTally);
    }

    Slot next;
    path.sibling = 0u;
    if (!goesOn) {
        endBranch(pathId, PathResult(overlaid(path.radiance, path.radiance), path.rays));
    } else if (claimSlots(1u, next)) {
        storePath(next, path, pathId, ray);
    }
    // Reading the slot again keeps it out of the registers meanwhile.
    if (uses(kIsGuided) && path.branches > 1u && claimSlots(path.branches - 1u, next)) {
        arrival = loadArrival(given.pass, slot, isNew(slot), newItemOf(slot));
        if (arrival.pathId.branch == 1u)
            beginBranches(given.pass, pathId.item, guidingOf(pathId).level);
        storeSiblings(next, path.branches - 1u, arrival);
    }
}
