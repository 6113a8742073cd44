// What the host tells the stages of the ray-tracing pipeline.
#ifndef RAYPOOL_INTEROP_DRIVER_H
#define RAYPOOL_INTEROP_DRIVER_H

#include "interop/film.h"
#include "interop/geometry.h"

INTEROP_BEGIN

// Drivers make their subgroups from tiles of a launch, commonly of this size.
const uint kLaunchTileWidth = 8;
const uint kLaunchTileHeight = 4;

INTEROP_WRITABLE_ARRAY(CounterArray, uint, 4)

// From the driver's names for a triangle to raypool's.
struct DriverNames {
    UintArray triangles;        // places in a Geometry's own
    UintArray firstOfGeometry;  // in `triangles`, for each geometry of the driver's BLASes
    UintArray instances;        // for each of the driver's, which has more if a BLAS is split
    uint trianglesPerBlas;      // in each piece of a split one but its last
    uint padding;
};
INTEROP_SIZE(DriverNames, 32)

// Lanes [firstLane, endLane) of the `laneCount` that share a pass's paths.
struct DriverLaunch {
    Pass pass;
    CounterArray cutLanes;  // as in PoolCounters
    uint firstLane;
    uint endLane;
    uint laneCount;
    uint padding;
};
INTEROP_SIZE(DriverLaunch, 80)

INTEROP_END

#endif
