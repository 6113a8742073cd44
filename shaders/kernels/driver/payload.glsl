// What the stages of the ray-tracing pipeline share.
#ifndef RAYPOOL_KERNELS_DRIVER_PAYLOAD_GLSL
#define RAYPOOL_KERNELS_DRIVER_PAYLOAD_GLSL

#extension GL_EXT_ray_tracing : require

#include "kernels/driver/candidates.glsl"

// A payload may live in memory, so a ray to which all is opaque carries only a Candidate, and has
// hit group 0. The others carry this, and have hit group 1.
struct Search {
    Candidate found;
    Hit held;
    uint marks;
    float reach;  // these three are the Ray's
    uint alphaSeed;
    float passedDistance;
};

const uint kSearchGathers = 1u << 0;
const uint kSearchSkipsBacks = 1u << 1;
const uint kSearchPassesGlass = 1u << 2;

// For hit shaders: the triangle for which the driver has called.
#define PRESENT_CANDIDATE \
    candidateOf(gl_InstanceID, gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID)

#endif
