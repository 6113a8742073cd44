// Chooses a point of light for a surface, from the emitters or the sky. Densities are per solid
// angle, and include the chance of the kind of light.
#ifndef RAYPOOL_SHADE_LIGHTS_GLSL
#define RAYPOOL_SHADE_LIGHTS_GLSL

#include "shade/facet.glsl"
#include "shade/sky.glsl"
#include "texture/attributes.glsl"

const float kBeyondScene = -1.0;

struct LightSample {
    vec3 radiance;
    float pdf;
    vec3 direction;
    vec3 shadowDirection;  // aims just short of the light
    float shadowLength;    // or kBeyondScene
};

// Each of the two kinds gets half the samples, whatever its power: a bright sky may never reach
// into a room.
float chanceOfKind() {
    return uses(kSamplesEmitters) && uses(kSamplesSky) ? 0.5 : 1.0;
}

// Weight of the strategy that drew a direction: the power heuristic (Veach 1997, chapter 9).
float misWeight(float pdfDrawn, float pdfOther) {
    // Squaring the densities themselves would overflow for a light seen edge-on.
    return 1.0 / (1.0 + square(pdfOther / pdfDrawn));
}

// `cosFront` is that of the way out with the front's normal.
vec3 emissionAt(Material material, vec4 uvs, float cosFront) {
    if (cosFront <= 0.0 && (material.flags & kMaterialEmitsFromBack) == 0u) return vec3(0.0);
    return material.emission * readTexture(material.emissionTexture, uvs, kSrgb).rgb;
}

float emitterPdf(Material material, float distance, float cosFront) {
    return chanceOfKind() * material.emitterPdfArea * square(distance) / max(abs(cosFront), 1e-12);
}

LightSample sampleEmitter(vec3 from, uvec2 choiceBits, vec2 u) {
    uint slot = sampleAlias(frame.emitters.table, frame.emitters.count, choiceBits);
    uint index = frame.emitters.triangles.at[slot];
    Triangle triangle = frame.geometry.triangles.at[index];
    Material material = frame.appearance.materials.at[triangle.material];
    TrianglePoint point = pointOn(index, uniformTriangle(u));
    Facet facet = facetAt(triangle, point.weights);

    float distance = length(facet.position - from);
    vec3 direction = (facet.position - from) / distance;
    float cosFront = -dot(direction, facet.normal);
    // The shadow ray's own rounding grows with its length.
    float clearance = facet.clearance + exp2(-20.0) * distance;
    vec3 shadow = facet.position - from + (cosFront < 0.0 ? -clearance : clearance) * facet.normal;
    return LightSample(emissionAt(material, uvsAt(point), cosFront) * coverageAt(material, point),
                       emitterPdf(material, distance, cosFront), direction, normalize(shadow),
                       length(shadow));
}

// Needs kSamplesEmitters or kSamplesSky.
LightSample sampleLight(vec3 from, uvec2 choiceBits, vec2 u) {
    bool fromSky = uses(kSamplesSky);
    if (uses(kSamplesSky) && uses(kSamplesEmitters)) {
        fromSky = choiceBits.x >= 1u << 31;
        choiceBits.x <<= 1;
    }
    if (!fromSky) return sampleEmitter(from, choiceBits, u);
    float pdf;
    SkyPoint point = sampleSky(choiceBits, u, pdf);
    vec3 direction = skyDirection(point);
    return LightSample(skyRadiance(point), chanceOfKind() * pdf, direction, direction,
                       kBeyondScene);
}

#endif
