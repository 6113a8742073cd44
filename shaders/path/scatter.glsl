// What leaves the point where a path scatters: a shadow ray, and the next bounce.
#ifndef RAYPOOL_PATH_SCATTER_GLSL
#define RAYPOOL_PATH_SCATTER_GLSL

#include "path/background.glsl"
#include "shade/bsdf.glsl"
#include "shade/lights.glsl"

// What "Through glass" of docs/light.md asks of a point.
const uint kAtGlass = 1u << 0;
const uint kAtClearGlass = 1u << 1;
const uint kAtSolid = 1u << 2;
const uint kAtSolidBack = 1u << 3;

struct Vertex {
    vec3 position;
    vec3 facing;  // the geometric normal on the side that the path came from
    float clearance;
    vec3 lift;  // to where light below the facet is looked for
    mat3 worldFromLocal;
    Bsdf bsdf;
    Media beyond;
    uint glass;  // the bits above
};

bool isAt(Vertex vertex, uint glass) {
    return uses(kHasGlass) && (vertex.glass & glass) != 0u;
}

bool goesThroughGlass(Vertex vertex, bool reflects) {
    return isAt(vertex, reflects ? kAtSolidBack : kAtGlass);
}

vec3 originAbove(Vertex vertex) {
    return vertex.position + vertex.clearance * vertex.facing;
}

// The shading normal chooses the side. A ray that it sends into the triangle meets that again at
// once, and so its light is not lost.
vec3 originToward(Vertex vertex, vec3 direction, bool reflects) {
    if (uses(kTransmits) && !reflects) return vertex.position - vertex.clearance * vertex.facing;
    bool isLifted = uses(kHasNormals) && dot(direction, vertex.facing) <= 0.0;
    return isLifted ? originAbove(vertex) + vertex.lift : originAbove(vertex);
}

uint receiverNormalOf(Vertex vertex) {
    LobeChances chances = vertex.bsdf.chances;
    bool transmits =
        uses(kTransmits) && chances.diffuseBelow + chances.thinGlass + chances.solidGlass > 0.0;
    return transmits ? 0u : packSnorm4x8(vec4(vertex.worldFromLocal[2], 0.0));
}

// Makes `ray` a shadow ray, if the light that it draws would add anything.
void sampleDirectLight(inout Path path, PathId pathId, Vertex vertex, inout Ray ray) {
    path.receiverNormal = receiverNormalOf(vertex);
    LightSample light = sampleLight(Receiver(originAbove(vertex), path.receiverNormal),
                                    sobolBits(pathId.sequence, drawOf(path, kDrawLight)),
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
    if (isTaken) return;
    Scattering scattering = evaluateBsdf(vertex.bsdf, local);
    bool standsAlone = light.isPunctual || frame.transport.lightSamplingOnly != 0u || isOnGround;
    float weight = standsAlone ? 1.0 : misWeight(light.pdf, scattering.pdf);
    path.unshadowed = path.throughput * scattering.value * light.radiance * (weight / light.pdf);
    path.shadowMedia = reflects ? path.media : vertex.beyond;
    path.lightIsDistant = light.isDistant;
    if (!light.isDistant && !passesGlass)
        path.unshadowed *= transmittance(path.shadowMedia.x, reach);
    path.inShadowRay = path.unshadowed != vec3(0.0);
}

void playRoulette(inout Path path, PathId pathId) {
    if (path.events < frame.transport.rouletteFromBounce) return;
    float survival = min(largest(path.throughput), 1.0);
    bool survives = unitFloat(randomBits(pathId.sequence, drawOf(path, kDrawRoulette))) < survival;
    path.throughput = survives ? path.throughput / survival : vec3(0.0);
}

void chooseBounce(inout Path path, PathId pathId, Vertex vertex) {
    vec3 local = sampleBsdf(vertex.bsdf, sobol(pathId.sequence, drawOf(path, kDrawDirection)),
                            sobol(pathId.sequence, drawOf(path, kDrawGlass)).x);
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
    bool leaves = local != vec3(0.0) && scattering.pdf > 0.0;
    path.throughput = leaves ? path.throughput * (scattering.value / scattering.pdf) : vec3(0.0);
    playRoulette(path, pathId);
    ++path.events;
}

#endif
