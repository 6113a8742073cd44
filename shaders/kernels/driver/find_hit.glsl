// Turns a Ray into a Hit with the driver's traversal.
#ifndef RAYPOOL_KERNELS_DRIVER_FIND_HIT_GLSL
#define RAYPOOL_KERNELS_DRIVER_FIND_HIT_GLSL

#include "kernels/driver/payload.glsl"

layout(constant_id = 5) const bool kSearches = false;  // the pipeline has an any-hit shader

layout(binding = 1) uniform accelerationStructureEXT tlas;
layout(location = 0) rayPayloadEXT Hit found;
layout(location = 1) rayPayloadEXT Search search;

// Also makes `pane` the nearest pane that the driver came by.
Hit askDriver(Ray ray, uint flags, float from, inout Hit pane) {
    if (!kSearches) {
        traceRayEXT(tlas, flags | gl_RayFlagsOpaqueEXT, 0xffu, 0u, 0u, 0u, ray.origin, from,
                    ray.direction, ray.reach, 0);
        return found;
    }
    search = Search(pane, pane, ray.skipsBacks, ray.passesGlass, ray.alphaSeed, ray.passedDistance);
    traceRayEXT(tlas, flags, 0xffu, 0u, 0u, 0u, ray.origin, from, ray.direction, ray.reach, 1);
    if (raysPass()) pane = search.pane;
    return search.found;
}

// Whether the compute traversal would agree that the ray gets there. Sets the hit's distance if so.
bool confirm(Ray ray, inout Hit hit) {
    toObjectSpace(hit.instance, ray.origin, ray.direction);
    float distance =
        distanceTo(triangleOf(hit), hit.instance, ray.origin, ray.direction, ray.skipsBacks);
    if (!(distance > 0.0 && distance <= ray.reach)) return false;
    hit.distance = distance;
    return true;
}

// Vulkan does not bound the rounding of the driver's triangle test, so no offset is sure to keep a
// ray from the surface that it leaves or the light that it aims at. So each hit is confirmed by the
// plane's equation, for which the offsets are made. If it is not, the driver is asked again: first
// for the nearest hit, with the any-hit shader on all triangles, and then for what lies beyond.
Hit findHit(Ray ray) {
    const uint kCarefully = kSearches ? gl_RayFlagsNoOpaqueEXT : gl_RayFlagsNoneEXT;
    Hit pane = Hit(ray.reach, kNoTriangle, kNoInstance, 0.0);
    // A driver may do anything with a ray that is not finite.
    if (!isFinite(ray.origin + ray.direction + ray.reach)) return pane;

    uint flags = ray.takesAnyHit ? gl_RayFlagsTerminateOnFirstHitEXT : gl_RayFlagsNoneEXT;
    // Each turn but the first passes a triangle.
    for (float from = 0.0; from < ray.reach;) {
        Hit hit = askDriver(ray, flags, from, pane);
        if (hit.triangle == kNoTriangle) break;
        if (confirm(ray, hit)) {
            bool paneIsFirst =
                raysPass() && !ray.takesAnyHit && !comesBefore(hit.distance, idInScene(hit), pane);
            return paneIsFirst ? pane : hit;
        }
        if (flags == kCarefully) from = max(max(hit.distance, from) * (1.0 + exp2(-22.0)), 1e-30);
        flags = kCarefully;
    }
    return pane;
}

#endif
