// What shaders know of the BVHs that the Vulkan driver has built.
#ifndef RAYPOOL_INTEROP_DRIVER_H
#define RAYPOOL_INTEROP_DRIVER_H

#include "interop/film.h"
#include "interop/geometry.h"

INTEROP_BEGIN

// The driver's instances are raypool's, in the same order. The geometries of its BLAS are runs of
// that BLAS's triangles, and an instance's custom index is the place of its first run here.
struct DriverScene {
    uvec2 tlas;  // its address
    UintArray firstOfRun;
};
INTEROP_SIZE(DriverScene, 16)

// A pipeline's rays are sorted into so many bins, in three steps.
const uint kRayBins = 1u << 21;
const uint kRayBinsPerLane = 64;
const uint kFewestRaysToSort = 1u << 12;
const uint kSortCounts = 0;
const uint kSortFindsStarts = 1;
const uint kSortPlaces = 2;

INTEROP_WRITABLE_ARRAY(CounterArray, uint, 4)

INTEROP_END

#endif
