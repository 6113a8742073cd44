// What the stages of the ray-tracing pipeline share.
#ifndef RAYPOOL_KERNELS_DRIVER_PAYLOAD_GLSL
#define RAYPOOL_KERNELS_DRIVER_PAYLOAD_GLSL

#extension GL_EXT_ray_tracing : require

#include "trace/ray.glsl"
#include "trace/triangle.glsl"

// A payload may live in memory, so a pipeline without an any-hit shader has just a Hit. This is the
// payload of one that has.
struct Search {
    Hit found;  // at the driver's own distance; never a pane
    Hit pane;   // the nearest that the ray has not passed; also glass that it can pass
    bool skipsBacks;
    bool passesGlass;
    uint alphaSeed;
    float passedDistance;
};

// The distance that the compute traversal would find, or 0 where it would see through the triangle
// for any reason but alpha. The ray is in the triangle's space.
float distanceTo(Triangle triangle, uint instance, vec3 origin, vec3 direction, bool skipsBacks) {
    PlaneCrossing crossing = crossPlane(triangle, origin, direction);
    bool isSkippedBack = uses(kHasSingleSided) && skipsBacks && crossing.fromBehind &&
                         (partAt(instance, triangle.slot).flags & kPartSingleSided) != 0u;
    return !isSkippedBack && crossing.distance > 0.0 ? crossing.distance : 0.0;
}

bool comesBefore(float distance, uint id, Hit other) {
    if (distance != other.distance) return distance < other.distance;
    return other.triangle == kNoTriangle || id < idInScene(other);
}

#endif
