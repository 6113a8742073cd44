// Turns a Ray into a Hit with the driver's traversal.
#ifndef RAYPOOL_KERNELS_DRIVER_FIND_HIT_GLSL
#define RAYPOOL_KERNELS_DRIVER_FIND_HIT_GLSL

#include "kernels/driver/candidates.glsl"

// The kernel defines it. It traces the ray over `span`, passes each triangle that is not opaque to
// endsRay, and returns the one at which the driver stopped.
Candidate askDriver(Ray ray, uint flags, vec2 span, bool gathers, inout Hit held);

// Vulkan does not bound the rounding of the driver's distances, so a search is wider than
// kLookPast.
const vec2 kAroundHit = vec2(1.0 - 4.0 * kLookPast, 1.0 + 4.0 * kLookPast);

// The driver is asked up to three times:
//  1. For a hit, as quickly as it can.
//  2. If that is a false one, such as the surface that the ray leaves or a single-sided back, again
//     with no triangle opaque.
//  3. If it wants the nearest hit and `ranksFaces`, for all triangles around it, since a driver
//  stops at any
//     one of the faces that lie in the same place.
Hit findHit(Ray ray, bool ranksFaces) {
    Hit held = Hit(ray.reach, kNoTriangle, kNoInstance, 0.0);
    // A driver may do anything with a ray that is not finite.
    if (!isFinite(ray.origin + ray.direction + ray.reach) || !(ray.reach > 0.0)) return held;

    bool mayPass = uses(kHasCutOuts | kHasPanes) || uses(kShadowsPassGlass) && ray.passesGlass;
    uint opacity = mayPass ? gl_RayFlagsNoneEXT : gl_RayFlagsOpaqueEXT;
    uint haste = ray.takesAnyHit ? gl_RayFlagsTerminateOnFirstHitEXT : gl_RayFlagsNoneEXT;
    bool gathers = false;
    // One call in a loop, since each is a whole traversal's code.
    for (uint turn = 0u; turn < 3u; ++turn) {
        vec2 span = gathers ? held.distance * kAroundHit : vec2(0.0, ray.reach);
        Candidate found = askDriver(ray, opacity | haste, span, gathers, held);
        if (found.x == kNoTriangle) break;
        gathers = turn > 0u || offer(ray, found, false, held);
        if (gathers && (ray.takesAnyHit || !ranksFaces)) break;
        opacity = gl_RayFlagsNoOpaqueEXT;
    }
    return held;
}

#endif
