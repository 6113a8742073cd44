#version 460
#extension GL_GOOGLE_include_directive : require
// The shading stage: takes the slots whose rays were just traced, one a lane, and packs the paths
// that go on. Sorting them by material first costs more than it saves.

#include "film/overlay.glsl"
#include "kernels/wave.glsl"
#include "path/path_slot.glsl"
#include "pool/items.glsl"

layout(local_size_x = kSlotWorkgroup) in;

// Returns whether the path goes on, with `ray`.
bool shade(inout Path path, PathId pathId, Hit hit, uint marks, inout Ray ray) {
    if (uses(kSamplesLights) && isMarked(marks, kMarkShadowEnded)) {
        ++path.rays;
        endShadowRay(path, pathId, ray, isMarked(marks, kMarkReachedLight));
        if (!hasBounceRay(path)) return false;
        ray = bounceRay(path, pathId, ray);
    }
    return advancePath(path, pathId, hit, ray);
}

void main() {
    if (gl_GlobalInvocationID.x >= poolPlacesDone(wave.job)) return;
    Slot slot = slotAt(poolItemAt(wave.job, wave.job.first + gl_GlobalInvocationID.x));
    uint marks = 0u;
    Ray ray = loadRay(slot, marks);
    Hit hit = loadHit(slot, marks);
    uint item = newItemOf(slot);
    Path path = kNewPath;
    if (!isNew(slot)) path = loadPath(slot, marks, ray, item);
    PathId pathId = pathIdOf(given.pass, item);

    vec3 tally = path.radiance;
    bool goesOn = shade(path, pathId, hit, marks, ray);
    if (kOverlay != kOverlayNone) {
        tallyPhase(tally, kPhaseRest, uint(hit.triangle != kNoTriangle), 1.0);
        path.radiance = tally + loadVector(slot, kPlaneTally);
    }

    if (goesOn) {
        // Compilers make this one atomic a subgroup, and it leaves no gaps if lanes have split.
        uint index = atomicAdd(given.wave.at[0].survivorCount, 1u);
        storePath(Slot(wave.survivors, wave.capacity, index), path, pathId, ray);
    } else {
        given.pass.results.at[item] = PathResult(overlaid(path.radiance, path.radiance), path.rays);
    }
}
