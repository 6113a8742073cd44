#version 460
#extension GL_GOOGLE_include_directive : require
// Traces the paths of a pass, as the work pool hands them out.

#include "film/overlay.glsl"
#include "film/pixels.glsl"
#include "path/path.glsl"
#include "pool/pool.glsl"
#include "trace/traversal.glsl"

layout(local_size_x_id = 1) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { Pass pass; PoolJob job; };
// clang-format on

Errand errandOf(uint item) {
    uint seed = hash(hash(pixelNumberOf(pass, item)) ^ frame.transport.seed);
    return Errand(pass, item, Sampler(seed, sampleOf(pass, item)));
}

// In 32nds of the lanes. Traversal stops for new rays once so few are left; the dearer the shading,
// the more lanes should share it. Triangles are tested once so many lanes have some.
const uint kFewestWalking = (kFeatures & kHasSpecular) != 0u ? 12u : 18u;
const uint kFewestTesting = 10u;

void countPhase(inout Phase phase, bool takesPart, uint work) {
    uint lanes = laneCount(takesPart).total;
    if (takesPart) phase = Phase(phase.work + float(work), phase.turns + 1.0 / float(lanes));
}

// Walks until this lane's ray is finished, or so many others' are that they should get new ones.
// Each turn takes some ray a step on, and a ray visits each node and triangle at most once.
void traverse(inout Traversal walk, inout PoolLane lane, inout Effort effort) {
    uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * kFewestWalking / 32u;
    do {
        if (kOverlay != kOverlayNone) countPhase(effort.nodes, walk.leaves == 0u, 1u);
        beginStep(walk);
        bool hasTriangles = walk.leaves != 0u;
        bool testsTriangles =
            32u * laneCount(hasTriangles).total >= kFewestTesting * lanesPresent();
        if (kOverlay != kOverlayNone) {
            countPhase(effort.steps, true, 1u);
            countPhase(effort.triangles, hasTriangles && testsTriangles,
                       min(uint(bitCount(walk.leaves)), 2u));
        }
        endStep(walk, testsTriangles);
        poolSpend(lane, 1u);
    } while (!isFinished(walk) && lanesPresent() > fewest);
}

void main() {
    uint allLanes = lanesPresent();
    PoolLane lane = poolBegin(job);
    while (poolNextShift(job, lane)) {
        uint item = kPoolNone;
        Path path;
        Traversal walk;
        Effort effort = kNoEffort;
        bool hasNewRay = false;
        // Each turn advances a ray, a path has a bounded number of rays, and the items run out.
        for (;;) {
            uint taken = poolTake(job, lane, item == kPoolNone);
            if (taken != kPoolNone) {
                item = taken;
                uvec2 pixel = pixelInStripOrder(pixelNumberOf(pass, item), frame.view.size);
                path = beginPath(pixel, errandOf(item), walk.ray);
                effort = kNoEffort;
                hasNewRay = true;
            }
            if (item == kPoolNone) break;

            if (hasNewRay) beginTraversal(walk);
            traverse(walk, lane, effort);
            hasNewRay = isFinished(walk);
            if (kOverlay != kOverlayNone) countPhase(effort.shading, hasNewRay, 1u);
            if (hasNewRay && !advancePath(path, errandOf(item), walk.hit, walk.ray)) {
                pass.results.at[item] =
                    PathResult(overlaid(path.radiance, effort, allLanes), path.rays);
                item = kPoolNone;
            }
        }
    }
    poolEnd(job);
}
