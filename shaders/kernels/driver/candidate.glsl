// For hit shaders.
#ifndef RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL
#define RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL

#include "kernels/driver/payload.glsl"

uint placementOf(uint instance) {
    if (!uses(kHasInstances)) return kNoPlacement;
    uint count = launch.names.placementCount;
    return instance < count ? instance : launch.names.laterPlacements.at[instance - count];
}

// The triangle for which the driver has called this shader.
Hit candidate() {
    uint instance = uint(gl_InstanceID);
    uint first = uses(kHasInstances | kHasCutOuts | kHasPanes | kHasGlass)
                     ? launch.names.firstOfPart.at[gl_InstanceCustomIndexEXT + gl_GeometryIndexEXT]
                     : instance * launch.names.trianglesPerBvh;
    return Hit(gl_HitTEXT, launch.names.triangles.at[first + uint(gl_PrimitiveID)],
               placementOf(instance), 0.0);
}

#endif
