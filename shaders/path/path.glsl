// A path as a state machine with one ray in flight, which is a camera, shadow or bounce ray. All
// kinds share one traversal loop, so a subgroup's lanes stay together whatever each is doing.
#ifndef RAYPOOL_PATH_PATH_GLSL
#define RAYPOOL_PATH_PATH_GLSL

#include "path/camera.glsl"
#include "shade/lights.glsl"
#include "shade/surface.glsl"
#include "trace/traversal.glsl"

// What a path draws at each bounce. The camera takes the pair before them all.
const uint kDrawDirection = 1;
const uint kDrawLight = 2;
const uint kDrawLightPoint = 3;
const uint kDrawRoulette = 4;
const uint kDrawAlpha = 5;
const uint kDrawShadowAlpha = 6;
const uint kDrawsPerBounce = 6;

struct Path {
    vec3 radiance;
    vec3 throughput;  // of the bounce ray; zero if there will be none
    float pdf;        // of the bounce ray's direction
    uint bounces;
    uint rays;
    bool inShadowRay;
    vec3 unshadowed;  // what the shadow ray adds if it meets nothing
    vec3 bounceDirection;
};

uint drawOf(Path path, uint draw) {
    return path.bounces * kDrawsPerBounce + draw;
}

// The path's camera ray or its next bounce ray.
Ray pathRay(Path path, Sampler sequence, vec3 origin, vec3 direction) {
    // If nothing emits, all that matters of the last ray is whether it reaches the sky.
    bool takesAnyHit = !uses(kHasEmitters) && path.bounces == frame.transport.bounces;
    return Ray(origin, direction, reachFrom(origin), takesAnyHit, path.bounces == 0u,
               randomBits(sequence, drawOf(path, kDrawAlpha)));
}

Path beginPath(uvec2 pixel, Sampler sequence, out Ray ray) {
    Path path = Path(vec3(0.0), vec3(1.0), 0.0, 0u, 0u, false, vec3(0.0), vec3(0.0));
    vec3 origin;
    vec3 direction;
    cameraRay(pixel, sobol(sequence, 0u), origin, direction);
    ray = pathRay(path, sequence, origin, direction);
    return path;
}

// The share of a light that counts when a path runs into it, given that light sampling could have
// found it with `lightPdf`.
float weightOfHit(Path path, float lightPdf) {
    if (path.bounces == 0u) return 1.0;
    return frame.transport.lightSamplingOnly != 0u ? 0.0 : misWeight(path.pdf, lightPdf);
}

void gatherSky(inout Path path, vec3 direction) {
    SkyPoint point = skyPointOf(direction);
    float weight = uses(kSamplesSky) ? weightOfHit(path, chanceOfKind() * skyPdf(point)) : 1.0;
    path.radiance += path.throughput * skyRadiance(point) * weight;
}

void gatherEmission(inout Path path, Material material, vec4 uvs, float distance, float cosFront) {
    if (!uses(kHasEmitters) || material.emission == vec3(0.0)) return;
    float weight =
        uses(kSamplesEmitters) ? weightOfHit(path, emitterPdf(material, distance, cosFront)) : 1.0;
    path.radiance += path.throughput * emissionAt(material, uvs, cosFront) * weight;
}

// Where a path scatters.
struct Vertex {
    vec3 origin;  // of the rays that leave it
    vec3 facing;
    mat3 worldFromLocal;
    Bsdf bsdf;
};

// Makes `ray` a shadow ray, if the light that it draws would add anything.
void aimAtLight(inout Path path, Sampler sequence, Vertex vertex, inout Ray ray) {
    LightSample light = sampleLight(vertex.origin, sobolBits(sequence, drawOf(path, kDrawLight)),
                                    sobol(sequence, drawOf(path, kDrawLightPoint)));
    if (!(light.pdf > 0.0 && dot(light.direction, vertex.facing) > 0.0)) return;
    Scattering scattering = evaluateBsdf(vertex.bsdf, light.direction * vertex.worldFromLocal);
    float weight =
        frame.transport.lightSamplingOnly != 0u ? 1.0 : misWeight(light.pdf, scattering.pdf);
    path.unshadowed = path.throughput * scattering.value * light.radiance * (weight / light.pdf);
    path.inShadowRay = path.unshadowed != vec3(0.0);
    float reach =
        light.shadowLength == kBeyondScene ? reachFrom(vertex.origin) : light.shadowLength;
    ray = Ray(vertex.origin, light.shadowDirection, reach, true, false,
              randomBits(sequence, drawOf(path, kDrawShadowAlpha)));
}

void chooseBounce(inout Path path, Sampler sequence, Vertex vertex) {
    vec3 local = sampleBsdf(vertex.bsdf, sobol(sequence, drawOf(path, kDrawDirection)));
    Scattering scattering = evaluateBsdf(vertex.bsdf, local);
    path.bounceDirection = normalize(vertex.worldFromLocal * local);
    path.pdf = scattering.pdf;
    bool leaves = scattering.pdf > 0.0 && dot(path.bounceDirection, vertex.facing) > 0.0;
    path.throughput = leaves ? path.throughput * scattering.value / scattering.pdf : vec3(0.0);

    if (path.bounces >= frame.transport.rouletteFromBounce) {
        float survival = min(largest(path.throughput), 1.0);
        bool survives = unitFloat(randomBits(sequence, drawOf(path, kDrawRoulette))) < survival;
        path.throughput = survives ? path.throughput / survival : vec3(0.0);
    }
    ++path.bounces;
}

// Whether the path scatters at the triangle that `ray` met. If so, `ray` starts there.
bool meetSurface(inout Path path, Sampler sequence, uint index, inout Ray ray) {
    bool scatters = path.bounces < frame.transport.bounces;
    if (!scatters && !uses(kHasEmitters)) return false;

    Triangle triangle = frame.geometry.triangles.at[index];
    Material material = frame.appearance.materials.at[triangle.material];
    // Finding the weights again is cheaper than carrying them through the traversal.
    TrianglePoint point =
        pointOn(index, barycentricWeights(edgeFunctions(triangle, ray.origin, ray.direction)));
    Facet facet = facetAt(triangle, point.weights);
    vec4 uvs = uvsAt(point);
    vec3 toViewer = -ray.direction;
    float cosFront = dot(toViewer, facet.normal);
    gatherEmission(path, material, uvs, ray.reach, cosFront);
    if (!scatters) return false;

    Vertex vertex;
    vertex.facing = cosFront < 0.0 ? -facet.normal : facet.normal;
    vertex.origin = facet.position + facet.clearance * vertex.facing;
    vertex.worldFromLocal =
        frameAbout(shadingNormal(material, point, uvs, facet.normal, vertex.facing, toViewer));
    vertex.bsdf = makeBsdf(bsdfInputsAt(material, point, uvs), toViewer * vertex.worldFromLocal);
    ray.origin = vertex.origin;
    if (uses(kSamplesEmitters | kSamplesSky)) aimAtLight(path, sequence, vertex, ray);
    chooseBounce(path, sequence, vertex);
    return true;
}

// Takes in what `ray` met, and makes it the path's next ray. Returns false if the path has ended.
bool advancePath(inout Path path, Sampler sequence, uint triangle, inout Ray ray) {
    ++path.rays;
    if (uses(kSamplesEmitters | kSamplesSky) && path.inShadowRay) {
        if (triangle == kNoTriangle) path.radiance += path.unshadowed;
        path.inShadowRay = false;
    } else if (triangle == kNoTriangle) {
        gatherSky(path, ray.direction);
        return false;
    } else if (!meetSurface(path, sequence, triangle, ray)) {
        return false;
    }
    if (path.inShadowRay) return true;
    ray = pathRay(path, sequence, ray.origin, path.bounceDirection);
    return path.throughput != vec3(0.0);
}

#endif
