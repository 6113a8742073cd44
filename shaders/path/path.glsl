// A path as a state machine with one ray in flight, which is a camera, shadow or bounce ray. All
// kinds share one traversal loop, so a subgroup's lanes stay together whatever each is doing.
#ifndef RAYPOOL_PATH_PATH_GLSL
#define RAYPOOL_PATH_PATH_GLSL

#include "path/camera.glsl"
#include "path/meet.glsl"

// The path's camera ray or its next bounce ray.
Ray pathRay(Path path, Errand errand, vec3 origin, vec3 direction) {
    // If no surface shines, all that matters of the last ray is whether it reaches the sky.
    bool takesAnyHit = !uses(kHasEmitters | kHasUnlit) && path.bounces == frame.transport.bounces &&
                       !(uses(kWritesGuides) && path.bounces == 0u);
    return Ray(origin, direction, reachFrom(origin), takesAnyHit, path.bounces == 0u,
               alphaSeed(path, errand, kDrawAlpha), 0.0);
}

Path beginPath(uvec2 pixel, Errand errand, out Ray ray) {
    const vec3 kZero = vec3(0.0);
    Path path = Path(kZero, vec3(1.0), 0.0, 0u, 0u, 0u, 0u, Media(kAir), false, false, false, kZero,
                     kZero, kZero);
    vec2 offset = vec2(0.0);
    vec2 onLens = vec2(0.0);
    if (!findsLabels(errand)) {
        offset = filterOffset(sobol(errand.sequence, kDrawPixel));
        if (frame.view.inverseFocus != 0.0)
            onLens = cosineHemisphere(sobol(errand.sequence, kDrawLens)).xy;
        if (uses(kWritesGuides)) errand.pass.guides.at[errand.item] = Guides(vec4(0.0), vec4(0.0));
        if (uses(kWritesBackdrops))
            errand.pass.backdrops.at[errand.item] = Backdrop(kZero, 0.0, 0.0, 0.0, 0.0, 0.0);
    }
    vec3 origin;
    vec3 direction;
    cameraRay(pixel, offset, onLens, origin, direction);
    ray = pathRay(path, errand, origin, direction);
    return path;
}

void endShadowRay(inout Path path, Errand errand, bool reachedLight) {
    path.inShadowRay = false;
    if (!reachedLight) return;
    if (uses(kHasGround) && path.isOnGround) {
        errand.pass.backdrops.at[errand.item].irradiance = total(path.unshadowed);
    } else {
        path.radiance += path.unshadowed;
    }
}

bool isPane(Hit hit) {
    return uses(kHasPanes) &&
           (frame.geometry.triangles.at[hit.triangle].flags & kTrianglePane) != 0u;
}

// Takes in what `ray` met, and makes it the path's next ray. Returns false if the path has ended.
bool advancePath(inout Path path, Errand errand, Hit hit, inout Ray ray) {
    ++path.rays;
    bool inShadowRay = uses(kSamplesLights) && path.inShadowRay;
    uint outcome = kPathEnds;
    // Any value will do, but one left unset would stay in registers all through the traversal.
    Vertex vertex = groundVertex(ray);
    if (hit.triangle != kNoTriangle) {
        if (!inShadowRay || isPane(hit)) outcome = meetSurface(path, errand, ray, hit, vertex);
    } else if (!inShadowRay) {
        gatherSky(path, errand, ray);
        if (uses(kHasGround) && path.isOnGround) {
            vertex = groundVertex(ray);
            path.throughput = vec3(1.0);
            outcome = kPathScatters;
        }
    }
    if (uses(kHasPanes) && outcome == kRayPasses) return true;

    path.panes = 0u;
    if (inShadowRay) {
        endShadowRay(path, errand, hit.triangle == kNoTriangle);
    } else if (outcome == kPathEnds) {
        return false;
    } else {
        ray.origin = originOn(vertex, true);
        if (uses(kSamplesLights)) aimAtLight(path, errand, vertex, ray);
        chooseBounce(path, errand, vertex);
        if (uses(kHasGround) && path.isOnGround) {
            errand.pass.backdrops.at[errand.item].unshadowed = total(path.unshadowed);
            path.throughput = vec3(0.0);
        }
        if (uses(kSamplesLights) && path.inShadowRay) return true;
    }
    // Most kernels need not remember the origin, since the shadow ray has the same.
    bool sameOrigin = !uses(kTransmits) && !(uses(kHasLamps) && uses(kHasNormals));
    ray = pathRay(path, errand, sameOrigin ? ray.origin : path.bounceOrigin, path.bounceDirection);
    return path.throughput != vec3(0.0);
}

#endif
