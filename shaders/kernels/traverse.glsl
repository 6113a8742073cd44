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
const uint kFewestTesting = 12u;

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

// This lane's share of its subgroup's lanes, busy or idle, in a turn in which it takes part.
float turnsOf(bool takesPart) {
    return float(allLanes) / float(laneCount(takesPart).total);
}

void countPhase(inout vec3 tally, uint phase, bool takesPart, uint work) {
    if (kOverlay == kOverlayNone) return;
    float turns = turnsOf(takesPart);
    if (takesPart) tallyPhase(tally, phase, work, turns);
}

void countStep(inout vec3 tally, Traversal walk) {
    if (kOverlay == kOverlayNone) return;
    float turns = turnsOf(isWalking(walk));
    if (isWalking(walk)) tallyStep(tally, turns);
    countPhase(tally, kPhaseNodes, wantsNode(walk), 1u);
}

// Walks until only `fewestWalking` 32nds of the `working` lanes are left, so that the others should
// get new rays. Those stay in the loop meanwhile. So do lanes with no work left, until the whole
// subgroup has none: ballots cost less where the compiler can see that no lane has left. Each turn
// takes some ray a step on, and a ray visits each node and triangle at most once.
void traverse(inout Traversal walk, uint working, uint fewestWalking, inout PoolLane lane,
              inout vec3 tally) {
    uint fewest = kPoolScheduler == kSchedulerGrid ? 0u : working * fewestWalking / 32u;
    clockPhase(tally, kPhaseRest);
    uint walking;
    do {
        countStep(tally, walk);
        beginStep(walk);
        walking = laneCount(isWalking(walk)).total;
        bool testsTriangles = 32u * laneCount(hasTriangles(walk)).total >= kFewestTesting * walking;
        clockPhase(tally, kPhaseNodes);
        countPhase(tally, kPhaseTriangles, hasTriangles(walk) && testsTriangles,
                   min(uint(bitCount(walk.leaves)), 2u));
        endStep(walk, testsTriangles);
        clockPhase(tally, kPhaseTriangles);
        poolSpend(lane, 1u);
    } while (walking > fewest);
}

#endif
