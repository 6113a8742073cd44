// What leaves the point where a path scatters: a shadow ray, and the next bounce.
#ifndef RAYPOOL_PATH_SCATTER_GLSL
#define RAYPOOL_PATH_SCATTER_GLSL

#include "path/background.glsl"
#include "path/floor.glsl"
#include "path/guided.glsl"
#include "path/sun_mirrors.glsl"
#include "shade/lights.glsl"

// Makes `ray` a shadow ray, if the light that it draws would add anything.
void sampleDirectLight(inout Path path, PathId pathId, Vertex vertex, Allocation allocation,
                       inout Ray ray) {
    path.receiverNormal = receiverNormalOf(vertex);
    uvec2 bits = sobolBits(pathId.sequence, drawOf(path, kDrawLight));
    float density = isGuided(path) ? guideLightBits(path, pathId, allocation, bits) : 1.0;
    LightSample light = sampleLight(Receiver(originAbove(vertex), path.receiverNormal), bits,
                                    sobol(pathId.sequence, drawOf(path, kDrawLightPoint)));
    vec3 local = light.direction * vertex.worldFromLocal;
    bool reflects = isReflected(vertex.bsdf, local);
    if (!(light.pdf > 0.0 && (reflects || uses(kTransmits)))) return;

    vec3 origin = originToward(vertex, light.direction, reflects);
    float reach = light.isDistant ? reachFrom(origin) : length(light.target - origin);
    vec3 direction =
        light.isDistant ? light.direction : normalizeOr(light.target - origin, light.direction);
    bool isOnGround = uses(kHasGround) && path.isOnGround;
    bool throughGlass = goesThroughGlass(vertex, reflects);
    bool staysView = isView(path) && throughGlass;
    bool passesGlass = uses(kShadowsPassGlass) && (light.isPunctual && !staysView || isOnGround);
    ray = Ray(origin, direction, reach, true, false, passesGlass,
              alphaSeed(path, pathId, kDrawShadowAlpha), 0.0);

    // An earlier shadow ray has passed this glass already, and a background takes the environment's
    // place.
    bool isTaken = light.isPunctual ? throughGlass && !staysView && isAt(vertex, kAtClearGlass)
                                    : staysView && light.isDistant && showsBackground(ray);
    if (isTaken || floorBlocks(ray, light.isDistant)) return;
    Scattering scattering = evaluateBsdf(vertex.bsdf, local);
    bool hasNoSize = light.isPunctual && (!uses(kHasSizedLights) || light.capPdf == 0.0);
    bool standsAlone = hasNoSize || frame.transport.lightSamplingOnly != 0u || isOnGround;
    // At glass the weight shapes the picture, and so must not depend on how lights are chosen.
    float lightPdf = keepsTurn() && light.isPunctual ? light.capPdf : light.pdf;
    float weight = standsAlone ? 1.0 : misWeight(lightPdf, scattering.pdf);
    // The weight knows nothing of guiding, so that a bounce need not look its density up again.
    weight /= density;
    path.unshadowed = path.throughput * scattering.value * light.radiance * (weight / light.pdf);
    path.shadowMedia = reflects ? path.media : vertex.beyond;
    path.lightIsDistant = light.isDistant;
    if (!light.isDistant && !passesGlass)
        path.unshadowed *= transmittance(path.shadowMedia.x, reach);
    if (isGuided(path)) playShadowRoulette(path, pathId, allocation);
    path.inShadowRay = path.unshadowed != vec3(0.0);
}

void playRoulette(inout Path path, PathId pathId) {
    if (path.events < frame.transport.rouletteFromBounce) return;
    float survival = min(largest(path.throughput), 1.0);
    bool survives = unitFloat(randomBits(pathId.sequence, drawOf(path, kDrawRoulette))) < survival;
    path.throughput = survives ? path.throughput / survival : vec3(0.0);
}

void chooseBounce(inout Path path, PathId pathId, Vertex vertex, Allocation allocation) {
    vec2 u = sobol(pathId.sequence, drawOf(path, kDrawDirection));
    vec2 choices = sobol(pathId.sequence, drawOf(path, kDrawGlass));
    SunImage image = sunImageAt(vertex);
    bool aims = image.radius > 0.0 && choices.y < kAimedShare;
    GuidedBounce guided = GuidedBounce(vec3(0.0), 0.0, 0.0);
    vec3 local;
    if (aims) {
        local = uniformCap(image.centre, image.radius, u) * vertex.worldFromLocal;
        // Only some kernels can start a ray below the surface.
        if (local.z <= 0.0) local = vec3(0.0);
    } else if (isGuided(path)) {
        guided = sampleGuidedBounce(path, pathId, vertex, allocation, u, choices.x);
        local = guided.local;
    } else {
        local = sampleBsdf(vertex.bsdf, u, choices.x);
    }
    path.bounceDirection = normalizeOr(vertex.worldFromLocal * local, vertex.facing);
    bool reflects = isReflected(vertex.bsdf, local);
    path.bounceOrigin = originToward(vertex, path.bounceDirection, reflects);
    if (uses(kHasSolids) && !reflects) path.media = vertex.beyond;
    bool throughGlass = goesThroughGlass(vertex, reflects);
    path.isView = path.isView && throughGlass;
    if (throughGlass && isAt(vertex, kAtSolid) && path.freeEvents < kMaxFreeEvents)
        ++path.freeEvents;

    Scattering scattering = evaluateBsdf(vertex.bsdf, local);
    path.pdf = scattering.pdf;
    if (keepsTurn() && (isView(path) || !throughGlass || !isAt(vertex, kAtClearGlass)))
        path.turn = Turn(path.bounceOrigin, path.pdf);
    float density = isGuided(path) ? densityOf(guided, vertex.bsdf, path.pdf) : path.pdf;
    float weight = 1.0;
    if (image.radius > 0.0) {
        bool isInImage =
            aims || local.z > 0.0 && isInCap(image.centre, image.radius, path.bounceDirection);
        float ofAiming = isInImage ? weightOfAiming(image, path.pdf) : 0.0;
        weight = aims ? ofAiming / kAimedShare : (1.0 - ofAiming) / (1.0 - kAimedShare);
        if (aims) density = uniformCapPdf(image.radius);
    }
    bool leaves = local != vec3(0.0) && path.pdf > 0.0 && density > 0.0;
    path.throughput = leaves ? path.throughput * (weight * scattering.value / density) : vec3(0.0);
    // An aimed bounce is faint by design, both here and in the mirror.
    if (!isGuided(path) && !aims && !path.isAimed) playRoulette(path, pathId);
    path.isAimed = aims;
    ++path.events;
}

#endif
