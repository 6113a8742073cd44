#version 460
#extension GL_GOOGLE_include_directive : require
// Traces and shades whole paths of a pass, as the work pool hands them out.

#include "kernels/traverse.glsl"
#include "path/path.glsl"

layout(local_size_x_id = 1) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { Pass pass; PoolJob job; };
// clang-format on

// The dearer the shading, the more lanes should share it.
const uint kFewestWalking = (kMaterialFeatures & kHasSpecular.y) != 0u ? 12u : 18u;

void main() {
    beginCounting();
    PoolLane lane = poolBegin(job);
    while (poolNextShift(job, lane)) {
        uint item = kPoolNone;
        Path path;
        Traversal walk;
        standStill(walk);
        vec3 tally = vec3(0.0);
        bool hasNewRay = false;
        // Each turn advances a ray, a path has a bounded number of rays, and the items run out.
        for (;;) {
            uint taken = poolTake(job, lane, item == kPoolNone);
            if (taken != kPoolNone) {
                item = taken;
                path = kNewPath;
                walk.ray = beginPath(pathIdOf(pass, item));
                tally = firstTally();
                hasNewRay = true;
            }
            uint working = laneCount(item != kPoolNone).total;
            if (working == 0u) break;

            if (hasNewRay) beginTraversal(walk);
            traverse(walk, working, kFewestWalking, lane, tally);
            if (isPaused(walk)) judgeTriangle(walk, walk.ray.alphaSeed);
            hasNewRay = item != kPoolNone && isFinished(walk);
            countPhase(tally, kPhaseRest, hasNewRay, 1u);
            if (hasNewRay) {
                PathId pathId = pathIdOf(pass, item);
                hasNewRay = advancePath(path, pathId, walk.hit, walk.ray);
                if (!hasNewRay) {
                    pass.results.at[item] = PathResult(overlaid(path.radiance, tally), path.rays);
                    item = kPoolNone;
                }
            }
        }
    }
    poolEnd(job);
}
