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

// Walks until this lane's ray is finished, or so many others' are that they should get new ones.
// A ray visits each node and triangle at most once, which bounds the loop.
void traverse(inout Traversal walk, inout PoolLane lane, inout Effort effort) {
    uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * 5u / 8u;
    do {
        if (kOverlay != kOverlayNone)
            effort = Effort(effort.steps + 1u, effort.lanes + lanesPresent());
        stepTraversal(walk);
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
        Effort effort;
        bool hasNewRay = false;
        // Each turn advances a ray, a path has a bounded number of rays, and the items run out.
        for (;;) {
            uint taken = poolTake(job, lane, item == kPoolNone);
            if (taken != kPoolNone) {
                item = taken;
                uvec2 pixel = pixelInStripOrder(pixelNumberOf(pass, item), frame.view.size);
                path = beginPath(pixel, errandOf(item), walk.ray);
                effort = Effort(0u, 0u);
                hasNewRay = true;
            }
            if (item == kPoolNone) break;

            if (hasNewRay) beginTraversal(walk);
            traverse(walk, lane, effort);
            hasNewRay = isFinished(walk);
            if (hasNewRay && !advancePath(path, errandOf(item), walk.hit, walk.ray)) {
                pass.results.at[item] =
                    PathResult(overlaid(path.radiance, effort, allLanes), path.rays);
                item = kPoolNone;
            }
        }
    }
    poolEnd(job);
}
