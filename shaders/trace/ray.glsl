#ifndef RAYPOOL_TRACE_RAY_GLSL
#define RAYPOOL_TRACE_RAY_GLSL

#include "interop/bindings.glsl"
#include "math/scalars.glsl"

// With this seed, a blended surface is present where its alpha is at least a half.
const uint kAlphaByHalves = 0u;

struct Ray {
    vec3 origin;
    vec3 direction;  // of unit length
    float reach;
    bool takesAnyHit;  // that is not a pane; else it looks for the nearest
    bool skipsBacks;   // of single-sided triangles
    uint alphaSeed;
    // A ray goes on past a pane from the same origin, so it loses no precision and misses nothing
    // that lies against the pane. It ignores the panes up to here.
    float passedDistance;
};

struct Hit {
    float distance;
    uint triangle;  // or kNoTriangle
    uint placement;
};

// As far as a ray from `origin` can meet anything.
float reachFrom(vec3 origin) {
    return 2.0 * (largest(abs(origin)) + frame.transport.sceneRadius);
}

// At the edge between a pane's triangles a ray can meet both, a rounding apart. They count as one.
bool isPassedPane(Triangle triangle, float distance, float passedDistance) {
    return uses(kHasPanes) && (triangle.flags & kTrianglePane) != 0u &&
           distance <= passedDistance * (1.0 + exp2(-20.0));
}

bool isPlaced(uint placement) {
    return uses(kHasInstances) && placement != kNoPlacement;
}

// Orders hits at one distance, and seeds alpha, the same way whatever the tree.
uint idInScene(uint idInMesh, uint placement) {
    return isPlaced(placement) ? idInMesh + frame.geometry.placements.at[placement].firstId
                               : idInMesh;
}

uint idInScene(Hit hit) {
    return idInScene(frame.geometry.triangles.at[hit.triangle].id, hit.placement);
}

// The direction is left unnormalised, so that distances stay the world's.
void toObjectSpace(Placement placement, inout vec3 origin, inout vec3 direction) {
    origin = placement.objectFromWorld * (origin - placement.translation);
    direction = placement.objectFromWorld * direction;
}

#endif
