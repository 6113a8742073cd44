// A path as a state machine with one ray in flight, which is a camera, shadow or bounce ray. All
// kinds share one traversal loop, so a subgroup's lanes stay together whatever each is doing.
#ifndef RAYPOOL_PATH_PATH_GLSL
#define RAYPOOL_PATH_PATH_GLSL

#include "path/camera.glsl"
#include "path/interaction.glsl"

// The path's camera ray or its next bounce ray.
Ray pathRay(Path path, PathId pathId, vec3 origin, vec3 direction) {
    // If no surface shines, all that matters of the last ray is whether it reaches the environment.
    bool takesAnyHit = !uses(kHasEmitters | kHasUnlit) && !mayScatter(path) &&
                       !(uses(kWritesAovs) && path.events == 0u);
    return Ray(origin, direction, reachFrom(origin), takesAnyHit, path.events == 0u, false,
               alphaSeed(path, pathId, kDrawAlpha), 0.0);
}

// The camera ray of kNewPath.
Ray beginPath(PathId pathId) {
    uvec2 pixel = pixelInStripOrder(pixelNumberOf(pathId.pass, pathId.item), frame.view.size);
    vec2 offset = vec2(0.0);
    vec2 onLens = vec2(0.0);
    if (!findsLabels(pathId)) {
        offset = filterOffset(sobol(pathId.sequence, kDrawPixel));
        if (frame.view.inverseFocus != 0.0)
            onLens = cosineHemisphere(sobol(pathId.sequence, kDrawLens)).xy;
        if (uses(kWritesAovs)) pathId.pass.aovs.at[pathId.item] = AovSample(vec4(0.0), vec4(0.0));
        if (uses(kWritesBackgrounds))
            pathId.pass.backgrounds.at[pathId.item] =
                Background(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    }
    vec3 origin;
    vec3 direction;
    bool isSeen = cameraRay(pixel, offset, onLens, origin, direction);
    Ray ray = pathRay(kNewPath, pathId, origin, direction);
    if (!isSeen) ray.reach = kBlindReach;
    return ray;
}

// Some kernels need not remember where a bounce ray starts, since its shadow ray starts there too.
bool keepsBounceOrigin() {
    return uses(kTransmits | kHasNormals);
}

// `last` is the shadow ray, or starts where that would have.
Ray bounceRay(Path path, PathId pathId, Ray last) {
    return pathRay(path, pathId, keepsBounceOrigin() ? path.bounceOrigin : last.origin,
                   path.bounceDirection);
}

bool hasBounceRay(Path path) {
    return path.throughput != vec3(0.0);
}

void endShadowRay(inout Path path, PathId pathId, Ray ray, bool reachedLight) {
    path.inShadowRay = false;
    path.panes = 0u;
    if (!reachedLight) return;
    if (shadowsPassGlass(kFeatures) && ray.passesGlass && !path.lightIsDistant)
        path.unshadowed *= transmittance(path.shadowMedia.x, ray.reach - ray.passedDistance);
    if (uses(kHasGround) && path.isOnGround) {
        pathId.pass.backgrounds.at[pathId.item].irradiance = total(path.unshadowed);
    } else {
        path.radiance += path.unshadowed;
    }
}

bool canPass(Ray ray, Hit hit) {
    return raysPass() && canPass(frame.geometry.triangles.at[hit.triangle].flags, ray.passesGlass);
}

// A label's ray that has met nothing tries again for the faintest surfaces.
bool looksAgain(PathId pathId, Hit hit, inout Ray ray) {
    if (!uses(kHasCutOuts) || !findsLabels(pathId)) return false;
    if (hit.triangle != kNoTriangle || ray.alphaSeed != kAlphaOfLabels) return false;
    ray.alphaSeed = kAlphaOfFaintLabels;
    return true;
}

// Takes in what `ray` met, and makes it the path's next ray. Returns false if the path has ended.
bool advancePath(inout Path path, PathId pathId, Hit hit, inout Ray ray) {
    ++path.rays;
    if (looksAgain(pathId, hit, ray)) return true;
    bool inShadowRay = uses(kSamplesLights) && path.inShadowRay;
    uint outcome = kPathEnds;
    // Any value will do, but one left unset would stay in registers all through the traversal.
    Vertex vertex = groundVertex(ray);
    if (hit.triangle != kNoTriangle) {
        if (!inShadowRay || canPass(ray, hit))
            outcome = shadeSurface(path, pathId, ray, hit, vertex);
    } else if (!inShadowRay) {
        gatherEnvironment(path, pathId, ray);
        if (uses(kHasGround) && path.isOnGround) {
            vertex = groundVertex(ray);
            path.throughput = vec3(1.0);
            outcome = kPathScatters;
        }
    }
    if (raysPass() && outcome == kRayPasses) return true;

    if (inShadowRay) {
        endShadowRay(path, pathId, ray, hit.triangle == kNoTriangle);
    } else if (outcome == kPathEnds) {
        return false;
    } else {
        path.panes = 0u;
        ray.origin = originAbove(vertex);
        if (uses(kSamplesLights)) sampleDirectLight(path, pathId, vertex, ray);
        chooseBounce(path, pathId, vertex);
        if (uses(kHasGround) && path.isOnGround) {
            pathId.pass.backgrounds.at[pathId.item].unshadowed = total(path.unshadowed);
            path.throughput = vec3(0.0);
        }
        if (uses(kSamplesLights) && path.inShadowRay) return true;
    }
    ray = bounceRay(path, pathId, ray);
    return hasBounceRay(path);
}

#endif
