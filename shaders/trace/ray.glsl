#ifndef RAYPOOL_TRACE_RAY_GLSL
#define RAYPOOL_TRACE_RAY_GLSL

#include "interop/loads.glsl"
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
    uint triangle;  // of its BLAS, or kNoTriangle
    uint instance;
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
    return uses(kHasPanes) || uses(kShadowsPassGlass);
}

bool canPass(uint partFlags, bool passesGlass) {
    return uses(kHasPanes) && (partFlags & kPartPane) != 0u ||
           uses(kShadowsPassGlass) && passesGlass && (partFlags & kPartGlass) != 0u;
}

// At the edge between a pane's triangles a ray can meet both, a rounding apart. They count as one.
bool isPassed(float distance, float passedDistance) {
    return distance <= passedDistance * (1.0 + exp2(-20.0));
}

Triangle triangleOf(Hit hit) {
    return triangleAt(geometryOf(hit.instance).triangles, hit.triangle);
}

Part partOf(Hit hit) {
    return partAt(hit.instance, geometryOf(hit.instance).triangles.at[hit.triangle].slot);
}

// Orders faces in one place, and seeds alpha, the same way whatever the BVH.
uint idInScene(Hit hit) {
    return partOf(hit).firstId + geometryOf(hit.instance).triangles.at[hit.triangle].primitive;
}

bool canPass(Ray ray, Hit hit) {
    return raysPass() && canPass(partOf(hit).flags, ray.passesGlass);
}

// The direction is left unnormalised, so that distances stay the world's.
void toObjectSpace(uint instance, inout vec3 origin, inout vec3 direction) {
    if (!uses(kHasInstances)) return;
    mat3 objectFromWorld = frame.instances.at[instance].objectFromWorld;
    origin = objectFromWorld * (origin - frame.instances.at[instance].translation);
    direction = objectFromWorld * direction;
}

#endif
