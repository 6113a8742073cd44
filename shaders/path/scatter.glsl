// What leaves the point where a path scatters: a shadow ray, and the next bounce.
#ifndef RAYPOOL_PATH_SCATTER_GLSL
#define RAYPOOL_PATH_SCATTER_GLSL

#include "path/state.glsl"
#include "shade/bsdf.glsl"
#include "shade/lights.glsl"

struct Vertex {
    vec3 position;
    vec3 facing;  // the geometric normal on the side that the path came from
    float clearance;
    vec3 lift;  // to where a lamp below the facet is looked for
    mat3 worldFromLocal;
    Bsdf bsdf;
    Media beyond;
};

vec3 originOn(Vertex vertex, bool isAbove) {
    bool crosses = uses(kTransmits) && !isAbove;
    return vertex.position + (crosses ? -vertex.clearance : vertex.clearance) * vertex.facing;
}

uint receiverNormalOf(Vertex vertex) {
    LobeChances chances = vertex.bsdf.chances;
    bool transmits =
        uses(kTransmits) && chances.diffuseBelow + chances.thinGlass + chances.solidGlass > 0.0;
    return transmits ? 0u : packSnorm4x8(vec4(vertex.worldFromLocal[2], 0.0));
}

// Makes `ray` a shadow ray, if the light that it draws would add anything.
void aimAtLight(inout Path path, Errand errand, Vertex vertex, inout Ray ray) {
    path.receiverNormal = receiverNormalOf(vertex);
    LightSample light = sampleLight(Receiver(originOn(vertex, true), path.receiverNormal),
                                    sobolBits(errand.sequence, drawOf(path, kDrawLight)),
                                    sobol(errand.sequence, drawOf(path, kDrawLightPoint)));
    vec3 local = light.direction * vertex.worldFromLocal;
    bool isAbove = dot(light.direction, vertex.facing) > 0.0;
    bool isLifted =
        uses(kHasLamps) && uses(kHasNormals) && light.isLamp && !isAbove && local.z > 0.0;
    isAbove = isAbove || isLifted;
    if (!(light.pdf > 0.0 && (isAbove || uses(kTransmits)))) return;

    vec3 origin = originOn(vertex, isAbove);
    if (isLifted) origin += vertex.lift;
    float reach = light.isDistant ? reachFrom(origin) : length(light.target - origin);
    vec3 direction =
        light.isDistant ? light.direction : normalizeOr(light.target - origin, light.direction);
    ray =
        Ray(origin, direction, reach, true, false, alphaSeed(path, errand, kDrawShadowAlpha), 0.0);

    Scattering scattering = evaluateBsdf(vertex.bsdf, local, isAbove);
    bool standsAlone = light.isLamp || frame.transport.lightSamplingOnly != 0u ||
                       uses(kHasGround) && path.isOnGround;
    float weight = standsAlone ? 1.0 : misWeight(light.pdf, scattering.pdf);
    path.unshadowed = path.throughput * scattering.value * light.radiance * (weight / light.pdf);
    if (!light.isDistant)
        path.unshadowed *= transmittance(isAbove ? path.media.x : vertex.beyond.x, reach);
    path.inShadowRay = path.unshadowed != vec3(0.0);
}

void playRoulette(inout Path path, Errand errand) {
    if (path.bounces < frame.transport.rouletteFromBounce) return;
    float survival = min(largest(path.throughput), 1.0);
    bool survives = unitFloat(randomBits(errand.sequence, drawOf(path, kDrawRoulette))) < survival;
    path.throughput = survives ? path.throughput / survival : vec3(0.0);
}

void chooseBounce(inout Path path, Errand errand, Vertex vertex) {
    vec3 local = sampleBsdf(vertex.bsdf, sobol(errand.sequence, drawOf(path, kDrawDirection)),
                            sobol(errand.sequence, drawOf(path, kDrawGlass)).x);
    path.bounceDirection = normalizeOr(vertex.worldFromLocal * local, vertex.facing);
    bool isAbove = dot(path.bounceDirection, vertex.facing) > 0.0;
    path.bounceOrigin = originOn(vertex, isAbove);
    if (uses(kHasSolids) && !isAbove) path.media = vertex.beyond;

    Scattering scattering = evaluateBsdf(vertex.bsdf, local, isAbove);
    path.pdf = scattering.pdf;
    bool leaves = local != vec3(0.0) && scattering.pdf > 0.0;
    path.throughput = leaves ? path.throughput * (scattering.value / scattering.pdf) : vec3(0.0);
    playRoulette(path, errand);
    ++path.bounces;
}

#endif
