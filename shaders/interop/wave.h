// The paths that are under way between two dispatches.
#ifndef RAYPOOL_INTEROP_WAVE_H
#define RAYPOOL_INTEROP_WAVE_H

#include "interop/film.h"
#include "pool/job.h"

INTEROP_BEGIN

#ifdef __cplusplus
using pool::PoolJob;
#endif

// A path's slot is one 16-byte element in each of these planes, so that neighbouring lanes read
// neighbouring bytes. path/ray_slot.glsl and path_slot.glsl say what each holds.
const uint kPlaneOrigin = 0;
const uint kPlaneDirection = 1;
const uint kPlaneBounceDirection = 2;
const uint kPlaneRadiance = 3;
const uint kPlaneThroughput = 4;
const uint kPlaneUnshadowed = 5;
const uint kPlaneHit = 6;
// Only some features touch these.
const uint kPlaneAlpha = 7;
const uint kPlaneBounceOrigin = 8;
const uint kPlaneMedia = 9;
const uint kPlaneShadowMedia = 10;
const uint kPlaneTurn = 11;
const uint kPlaneTally = 12;  // of an overlay

const uint kSlotWorkgroup = 128;  // of the stages that give each slot a lane

INTEROP_WRITABLE_ARRAY(PlaneArray, uvec4, 16)

// One round: the paths trace a ray or two and shade, and those that go on are packed into
// `survivors`. The device plans each round, so that a submit can hold many.
struct Wave {
    PlaneArray paths;
    PlaneArray survivors;
    PoolJob job;        // over the slots; it has no items once the pass is done
    uint capacity;      // the length of a plane
    uint carried;       // the slots from here on start new paths
    uint firstNewItem;  // of the pass
    uint newPaths;      // that still lack their camera rays
    uint budgetLeft;    // in this submit
    uvec3 generateWorkgroups;
    uvec3 intersectWorkgroups;
    uvec3 intersectLanes;  // for a stage that gives each slot a lane
    uvec3 shadeWorkgroups;
    uint wasCut;  // these two are of the submit, as in pool::Outcome
    uint tookItems;
    // Kernels add to these two, and only the planner reads them.
    uint survivorCount;
    uint mostSpent;
    uint overflowed;         // split paths outgrew the slots, and the pass must be done again
    uvec3 sequelWorkgroups;  // none until the pass is done
    uint padding;
};
INTEROP_SIZE(Wave, 160)

INTEROP_WRITABLE_ARRAY(WaveAddress, Wave, 16)

// The Wave lies after the Frame in the uniform buffer, where reading it takes no registers.
const uint kWaveOffset = 928;

const uint kPlanStartsPass = 0;
const uint kPlanStartsSubmit = 1;
const uint kPlanFollowsDispatch = 2;

// How many slots a round leaves free for paths to split into.
const uint kRoomForNone = 0;
const uint kRoomForUsualSplits = 1;
const uint kRoomForAllSplits = 2;

struct PlanArguments {
    WaveAddress wave;
    PlaneArray planes;  // these three serve kPlanStartsPass
    PlaneArray otherPlanes;
    uint capacity;
    uint itemCount;   // of the pass
    PoolJob largest;  // that a submit allows
    uint workgroups;  // of that job
    uint occasion;
    uint room;
    uint sequelWorkgroups;
};
INTEROP_SIZE(PlanArguments, 88)

struct WaveArguments {
    Pass pass;
    WaveAddress wave;
};
INTEROP_SIZE(WaveArguments, 64)

INTEROP_END

#endif
