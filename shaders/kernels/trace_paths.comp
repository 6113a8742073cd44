#version 460
#extension GL_GOOGLE_include_directive : require
// Traces the paths of a pass, as the work pool hands them out.

#include "film/pixels.glsl"
#include "path/path.glsl"
#include "pool/pool.glsl"

layout(local_size_x_id = 1) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { Pass pass; PoolJob job; };
// clang-format on

Sampler samplerOf(uint item) {
    return Sampler(hash(hash(pixelNumberOf(pass, item)) ^ frame.transport.seed),
                   sampleOf(pass, item));
}

// Walks until this lane's ray is finished, or so many others' are that they should get new ones.
// A ray visits each node and triangle at most once, which bounds the loops.
void traverse(inout Traversal walk, inout PoolLane lane) {
    uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * kT4 / 32u;
    do {
        uint mode = kT5 & 15u;
        if (walk.leaves == 0u) visitNode(walk);
        if (mode == 0u) {
            while (walk.leaves != 0u) visitTriangle(walk);
        } else if (mode == 1u) {
            if (walk.leaves != 0u) visitTriangle(walk);
        } else if (mode == 2u) {
            for (uint i = 0u; i < 2u && walk.leaves != 0u; ++i) visitTriangle(walk);
        } else if (mode == 3u) {
            if (walk.leaves != 0u) {
                do visitTriangle(walk); while (walk.leaves != 0u && lanesPresent() >= kT5 >> 4);
            }
        } else {
            uint present = lanesPresent();
            while (walk.leaves != 0u && lanesPresent() * 32u >= present * (kT5 >> 4)) visitTriangle(walk);
        }
        poolSpend(lane, 1u);
    } while (!isFinished(walk) && lanesPresent() > fewest);
}

void main() {
    PoolLane lane = poolBegin(job);
    while (poolNextShift(job, lane)) {
        uint item = kPoolNone;
        Path path;
        Traversal walk;
        bool hasNewRay = false;
        // Each turn advances a ray, a path has at most two rays a bounce, and the items run out.
        for (;;) {
            uint taken = poolTake(job, lane, item == kPoolNone);
            if (taken != kPoolNone) {
                item = taken;
                uvec2 pixel = pixelInStripOrder(pixelNumberOf(pass, item), frame.view.size);
                path = beginPath(pixel, samplerOf(item), walk.ray);
                hasNewRay = true;
            }
            if (item == kPoolNone) break;

            if (hasNewRay) beginTraversal(walk);
            traverse(walk, lane);
            hasNewRay = isFinished(walk);
            if (hasNewRay && !advancePath(path, samplerOf(item), walk.triangle, walk.ray)) {
                pass.results.at[item] = PathResult(path.radiance, path.rays);
                item = kPoolNone;
            }
        }
    }
    poolEnd(job);
}
