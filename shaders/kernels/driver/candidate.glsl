// For hit shaders.
#ifndef RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL
#define RAYPOOL_KERNELS_DRIVER_CANDIDATE_GLSL

#include "kernels/driver/payload.glsl"

// The triangle for which the driver has called this shader.
Hit candidate() {
    DriverNames names = frame.driverNames;
    uint first = names.trianglesPerBlas * uint(gl_InstanceID);
    // Whole paths over one opaque geometry a BLAS need no table.
    if (uses(kHasInstances | kHasCutOuts | kHasPanes | kHasSingleSided | kHasGlass))
        first = names.firstOfGeometry.at[gl_InstanceCustomIndexEXT + gl_GeometryIndexEXT];
    uint instance = uses(kHasInstances) ? names.instances.at[gl_InstanceID] : kNoInstance;
    return Hit(gl_HitTEXT, names.triangles.at[first + uint(gl_PrimitiveID)], instance, 0.0);
}

#endif
