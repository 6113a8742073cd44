// What the host tells the stages of the ray-tracing pipeline, in push constants.
#ifndef RAYPOOL_INTEROP_DRIVER_H
#define RAYPOOL_INTEROP_DRIVER_H

#include "interop/film.h"
#include "interop/geometry.h"

INTEROP_BEGIN

// Drivers make their subgroups from tiles of a launch, commonly of this size.
const uint kLaunchTileWidth = 8;
const uint kLaunchTileHeight = 4;

INTEROP_WRITABLE_ARRAY(CounterArray, uint, 4)

// From the driver's names for a triangle to its place in Geometry::triangles.
struct DriverNames {
    UintArray triangles;
    UintArray firstOfPart;  // in `triangles`; a part is one geometry of one bottom-level BVH
    // Instance i is placement i. Those after `placementCount` hold all that is not repeated, and
    // the further BVHs of large meshes.
    UintArray laterPlacements;
    uint placementCount;
    uint trianglesPerBvh;  // in each BVH of a mesh but its last
};
INTEROP_SIZE(DriverNames, 32)

// Lanes [firstLane, endLane) of the `laneCount` that share a pass's paths.
struct DriverLaunch {
    Pass pass;
    DriverNames names;
    CounterArray cutLanes;  // as in PoolCounters
    uint firstLane;
    uint endLane;
    uint laneCount;
    uint padding;
};
INTEROP_SIZE(DriverLaunch, 112)

INTEROP_END

#endif
