// Holds the triangles that a driver offers to the rules of trace/traversal.glsl. The driver only
// proposes: distances, alpha and the choice among faces in one place are raypool's own.
#ifndef RAYPOOL_KERNELS_DRIVER_CANDIDATES_GLSL
#define RAYPOOL_KERNELS_DRIVER_CANDIDATES_GLSL

#include "trace/coincident.glsl"
#include "trace/cut_outs.glsl"

// A triangle of a BLAS, and its instance.
#define Candidate uvec2

const Candidate kNoCandidate = Candidate(kNoTriangle, kNoInstance);

Candidate candidateOf(int instance, int firstRun, int run, int primitive) {
    uint first = run == 0 ? 0u : frame.driver.firstOfRun.at[firstRun + run];
    return Candidate(first + uint(primitive), uses(kHasInstances) ? uint(instance) : kNoInstance);
}

bool isHeld(Hit held, Candidate candidate) {
    return held.triangle == candidate.x && (!uses(kHasInstances) || held.instance == candidate.y);
}

// Makes `held` the first of itself and the candidate, if the ray meets that. Returns whether the
// ray would end there. It may be given a candidate any number of times, and in any order.
bool offer(Ray ray, Candidate candidate, bool testsAlpha, inout Hit held) {
    Hit hit = Hit(0.0, candidate.x, candidate.y, 0.0);
    Triangle triangle = triangleOf(hit);
    vec3 origin = ray.origin;
    vec3 direction = ray.direction;
    toObjectSpace(hit.instance, origin, direction);
    PlaneCrossing crossing = crossPlane(triangle, origin, direction);
    hit.distance = crossing.distance;
    if (!(hit.distance > 0.0 && hit.distance <= ray.reach)) return false;

    bool maySkip = uses(kHasSingleSided) && ray.skipsBacks && crossing.fromBehind;
    Part part = Part(0u, 0u, 0u, 0u);
    if (maySkip || uses(kHasCutOuts) && testsAlpha || raysPass())
        part = partAt(hit.instance, triangle.slot);
    if (maySkip && (part.flags & kPartSingleSided) != 0u) return false;
    bool isPassable = canPass(part.flags, ray.passesGlass);
    if (isPassable && isPassed(hit.distance, ray.passedDistance)) return false;
    if (testsAlpha &&
        isCutAway(hit, triangle, part, edgeFunctions(triangle, origin, direction), ray.alphaSeed))
        return false;

    if (held.triangle == kNoTriangle || ray.takesAnyHit && !isPassable) {
        held = hit;
    } else if (abs(hit.distance - held.distance) > kLookPast * held.distance) {
        if (hit.distance < held.distance) held = hit;
    } else if (!isHeld(held, candidate)) {
        held = firstOf(ray, held, hit);
    }
    return !isPassable;
}

// What to tell the driver of a candidate that is not opaque. While `gathers`, none ends the ray.
bool endsRay(Ray ray, Candidate candidate, bool gathers, inout Hit held) {
    if (gathers && isHeld(held, candidate)) return false;
    return offer(ray, candidate, true, held) && !gathers;
}

#endif
