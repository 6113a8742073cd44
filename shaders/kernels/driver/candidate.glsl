// For hit shaders.
#ifndef RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL
#define RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL

#include "kernels/driver/payload.glsl"

// The triangle for which the driver has called this shader.
Hit candidate() {
    uint index = uint(gl_PrimitiveID);
    if (uses(kHasInstances | kHasCutOuts | kHasPanes))
        index += launch.names.firstOfPart.at[gl_InstanceCustomIndexEXT + gl_GeometryIndexEXT];
    bool isRepeated = uses(kHasInstances) && uint(gl_InstanceID) < launch.names.placementCount;
    return Hit(gl_HitTEXT, launch.names.triangles.at[index],
               isRepeated ? uint(gl_InstanceID) : kNoPlacement);
}

#endif
