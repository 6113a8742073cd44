#version 460
#extension GL_GOOGLE_include_directive : require
// Plans the next dispatches of the other stages, in one lane. They are empty
// once the pass is done or the submit's budget is spent.

#include "interop/guiding.h"
#include "interop/wave.h"
#include "pool/items.glsl"

layout(local_size_x = 1) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { PlanArguments given; };
// clang-format on

const bool kIsGrid = kPoolScheduler == kSchedulerGrid;

uint groupsOf(uint count, uint size) {
    return (count + size - 1u) / size;
}

void takeStock(inout Wave wave) {
    wave.newPaths = 0u;
    if (wave.job.batchCount == 0u) return;
    uint done = poolPlacesDone(wave.job);
    wave.job.first += done;
    wave.tookItems |= done;
    wave.wasCut = poolAddress(wave.job).counters.cutLanes;
    // A grid's budget is in workgroups.
    uint spent = kIsGrid ? wave.job.batchCount : wave.mostSpent;
    wave.budgetLeft -= wave.wasCut != 0u ? wave.budgetLeft : min(spent, wave.budgetLeft);
}

uint slotsForNewPaths(Wave wave) {
    if (given.room == kRoomForNone) return wave.capacity - wave.carried;
    // New paths split the most.
    if (given.room == kRoomForUsualSplits)
        return (wave.capacity - min(2u * wave.carried, wave.capacity)) / 4u;
    return max(wave.capacity >> kMostSplitBits, wave.carried) - wave.carried;
}

// New paths fill the slots that the survivors leave.
void beginRound(inout Wave wave) {
    if (wave.survivorCount > wave.capacity) {
        wave.overflowed = 1u;
        wave.job.first = wave.job.itemCount = 0u;
        return;
    }
    PlaneArray emptied = wave.paths;
    wave.paths = wave.survivors;
    wave.survivors = emptied;
    wave.firstNewItem += wave.job.itemCount - wave.carried;
    wave.carried = wave.survivorCount;
    wave.survivorCount = 0u;
    wave.newPaths = min(given.itemCount - wave.firstNewItem, slotsForNewPaths(wave));
    wave.job.itemCount = wave.carried + wave.newPaths;
    wave.job.first = 0u;
}

void planDispatches(inout Wave wave) {
    PoolJob job = given.largest;
    job.itemCount = wave.job.itemCount;
    job.first = wave.job.first;
    job.budget = wave.budgetLeft;
    uint left = job.budget == 0u ? 0u : job.itemCount - job.first;
    job.batchCount = min(groupsOf(left, job.batchSize), kIsGrid ? job.budget : job.batchCount);
    wave.job = job;
    uint places = min(job.batchCount * job.batchSize, left);
    wave.intersectWorkgroups = uvec3(min(job.batchCount, given.workgroups), 1u, 1u);
    wave.intersectLanes = uvec3(places, 1u, 1u);
    wave.shadeWorkgroups = uvec3(groupsOf(places, kSlotWorkgroup), 1u, 1u);
    // The plan that ends a submit is made again for the next, and no stage runs in between.
    wave.generateWorkgroups = uvec3(groupsOf(wave.newPaths, kSlotWorkgroup), 1u, 1u);
    bool isDone = job.itemCount == 0u && wave.overflowed == 0u;
    wave.sequelWorkgroups = uvec3(isDone ? given.sequelWorkgroups : 0u, 1u, 1u);
    wave.mostSpent = 0u;
    poolAddress(job).counters = PoolCounters(0u, 0u, 0u);
}

void main() {
    Wave wave = given.wave.at[0];
    if (given.occasion == kPlanStartsPass) {
        wave.paths = given.planes;
        wave.survivors = given.otherPlanes;
        wave.capacity = given.capacity;
        wave.job.first = wave.job.itemCount = 0u;
        wave.carried = wave.firstNewItem = wave.survivorCount = wave.overflowed = 0u;
    }
    if (given.occasion == kPlanFollowsDispatch) {
        takeStock(wave);
    } else {
        wave.budgetLeft = given.largest.budget;
        wave.wasCut = wave.tookItems = 0u;
    }
    if (wave.job.first == wave.job.itemCount) beginRound(wave);
    planDispatches(wave);
    given.wave.at[0] = wave;
}
