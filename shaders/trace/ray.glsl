#ifndef RAYPOOL_TRACE_RAY_GLSL
#define RAYPOOL_TRACE_RAY_GLSL

#include "interop/bindings.glsl"
#include "math/scalars.glsl"

// With these seeds a blended surface is not left to chance. All other seeds are odd.
const uint kAlphaOfLabels = 0u;
const uint kAlphaOfFaintLabels = 2u;

// The reach of a camera ray that its lens does not show.
const float kBlindReach = -1.0;

struct Ray {
    vec3 origin;
    vec3 direction;  // of unit length
    float reach;
    bool takesAnyHit;  // that it cannot pass; else it looks for the nearest
    bool skipsBacks;   // of single-sided triangles
    bool passesGlass;  // where that is clear, as it does panes
    uint alphaSeed;
    // A ray goes on past a pane from the same origin, so it loses no precision and misses nothing
    // that lies against the pane. It ignores all that it can pass up to here.
    float passedDistance;
};

struct Hit {
    float distance;
    uint triangle;  // or kNoTriangle
    uint placement;
    // 0, unless other faces lie in the same place: then how far along the ray they may be. It is
    // negative if one of them is the back of a solid.
    float margin;
};

// As far as a ray from `origin` can meet anything.
float reachFrom(vec3 origin) {
    return 2.0 * (largest(abs(origin)) + frame.transport.sceneRadius);
}

// Whether any of the kernel's rays goes straight on through some surfaces.
bool raysPass() {
    return uses(kHasPanes) || shadowsPassGlass(kFeatures);
}

bool canPass(uint triangleFlags, bool passesGlass) {
    return uses(kHasPanes) && (triangleFlags & kTrianglePane) != 0u ||
           shadowsPassGlass(kFeatures) && passesGlass && (triangleFlags & kTriangleGlass) != 0u;
}

// At the edge between a pane's triangles a ray can meet both, a rounding apart. They count as one.
bool isPassed(float distance, float passedDistance) {
    return distance <= passedDistance * (1.0 + exp2(-20.0));
}

bool isPlaced(uint placement) {
    return uses(kHasInstances) && placement != kNoPlacement;
}

// Orders faces in one place, and seeds alpha, the same way whatever the BVH.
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
