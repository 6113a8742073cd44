// A path as a state machine with one ray in flight, which is a camera, shadow or bounce ray. All
// kinds share one traversal loop, so a subgroup's lanes stay together whatever each is doing.
#ifndef RAYPOOL_PATH_PATH_GLSL
#define RAYPOOL_PATH_PATH_GLSL

#include "path/generate.glsl"
#include "path/ground_reflection.glsl"
#include "path/interaction.glsl"
#include "path/light_hits.glsl"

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
    if (uses(kShadowsPassGlass) && ray.passesGlass && !path.lightIsDistant)
        path.unshadowed *= transmittance(path.shadowMedia.x, ray.reach - ray.passedDistance);
    if (uses(kHasGround) && path.isOnGround) {
        pathId.pass.backgrounds.at[pathId.item].irradiance = total(path.unshadowed);
    } else {
        path.radiance += path.unshadowed;
        if (isRecorded(path.events - 1u))
            RECORD_OF(pathId, path.events - 1u).lit = total(path.unshadowed);
    }
}

// A label's ray that has met nothing tries again for the faintest surfaces.
bool looksAgain(PathId pathId, Hit hit, inout Ray ray) {
    if (!uses(kHasCutOuts) || !findsLabels(pathId)) return false;
    if (hit.triangle != kNoTriangle || ray.alphaSeed != kAlphaOfLabels) return false;
    ray.alphaSeed = kAlphaOfFaintLabels;
    return true;
}

// Takes in what `ray` met, and makes it the path's next ray. Returns false if the path has ended.
bool advancePath(inout Path path, inout PathId pathId, Hit hit, inout Ray ray) {
    ++path.rays;
    if (looksAgain(pathId, hit, ray)) return true;
    bool inShadowRay = uses(kSamplesLights) && path.inShadowRay;
    if (uses(kHasFloor) && !inShadowRay) hit = withFloor(path, ray, hit);
    if (uses(kGroundReflects) && !inShadowRay && path.isOnGround) {
        if (hit.triangle == kNoTriangle) return false;
        coverBackground(path, pathId);
    }
    if (uses(kHasSizedLights) && !inShadowRay) gatherSizedLights(path, pathId, ray, hit);
    vec3 view = ray.direction;
    vec3 weight = path.throughput;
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
        Allocation allocation = Allocation(frame.guidings.first.cells, 0u, vec2(0.0), 0.0);
        if (isGuided(path)) allocation = allocateSamples(path, pathId, vertex);
        if (uses(kSamplesLights)) sampleDirectLight(path, pathId, vertex, allocation, ray);
        chooseBounce(path, pathId, vertex, allocation);
        if (uses(kHasGround) && path.isOnGround) {
            pathId.pass.backgrounds.at[pathId.item].unshadowed = total(path.unshadowed);
            path.throughput = vec3(0.0);
            if (uses(kGroundReflects) && !isPilot()) reflectOffGround(path, pathId, view, weight);
        }
        if (uses(kSamplesLights) && path.inShadowRay) return true;
    }
    ray = bounceRay(path, pathId, ray);
    return hasBounceRay(path);
}

#endif
