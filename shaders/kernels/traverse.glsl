// The loop in which a subgroup of the pool walks its rays, and what the overlays count of it.
#ifndef RAYPOOL_KERNELS_TRAVERSE_GLSL
#define RAYPOOL_KERNELS_TRAVERSE_GLSL

#ifdef PHASE_CLOCK
#extension GL_EXT_shader_realtime_clock : require
#endif

#include "film/overlay.glsl"
#include "pool/pool.glsl"
#include "trace/traversal.glsl"

// In 32nds of the lanes. Triangles are tested once so many lanes have some.
const uint kFewestTesting = 10u;

uint allLanes;
uint lastTick;

void startClock() {
#ifdef PHASE_CLOCK
    lastTick = clockRealtime2x32EXT().x;
#endif
}

// Shares the time since the last call among the lanes present.
void clockPhase(inout vec3 tally, uint phase) {
#ifdef PHASE_CLOCK
    uint before = lastTick;
    startClock();
    tally[phase] += float(lastTick - before) / float(lanesPresent());
#endif
}

// Every lane must call it first.
void beginCounting() {
    allLanes = lanesPresent();
    startClock();
}

void countPhase(inout vec3 tally, uint phase, bool takesPart, uint work) {
    if (kOverlay == kOverlayNone) return;
    float turns = float(allLanes) / float(laneCount(takesPart).total);
    if (takesPart) tallyPhase(tally, phase, work, turns);
}

// Walks until this lane's ray is finished, or only `fewestWalking` 32nds of the lanes are left, so
// that the others should get new rays. Each turn takes some ray a step on, and a ray visits each
// node and triangle at most once.
void traverse(inout Traversal walk, uint fewestWalking, inout PoolLane lane, inout vec3 tally) {
    uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : lanesPresent() * fewestWalking / 32u;
    clockPhase(tally, kPhaseRest);
    do {
        if (kOverlay != kOverlayNone) tallyStep(tally, float(allLanes) / float(lanesPresent()));
        countPhase(tally, kPhaseNodes, walk.leaves == 0u, 1u);
        beginStep(walk);
        bool hasTriangles = walk.leaves != 0u;
        bool testsTriangles =
            32u * laneCount(hasTriangles).total >= kFewestTesting * lanesPresent();
        clockPhase(tally, kPhaseNodes);
        countPhase(tally, kPhaseTriangles, hasTriangles && testsTriangles,
                   min(uint(bitCount(walk.leaves)), 2u));
        endStep(walk, testsTriangles);
        clockPhase(tally, kPhaseTriangles);
        poolSpend(lane, 1u);
    } while (!isFinished(walk) && lanesPresent() > fewest);
    startClock();
}

#endif
