// Draws a point of light for a surface. Densities are per solid angle and include every choice made
// on the way; for a light with no size, only those choices.
#ifndef RAYPOOL_SHADE_LIGHTS_GLSL
#define RAYPOOL_SHADE_LIGHTS_GLSL

#include "shade/environment.glsl"
#include "shade/light_shapes.glsl"
#include "shade/light_tree.glsl"
#include "shade/surface.glsl"
#include "shade/surface_point.glsl"

struct LightSample {
    vec3 radiance;  // for a light with no size, irradiance
    float pdf;
    vec3 direction;
    bool isPunctual;  // a point, a spot or a sun, of any size
    bool isDistant;
    vec3 target;   // unless it is distant: just short of the light, for a shadow ray to end at
    float capPdf;  // if it is punctual and has a size: the density once it has been chosen; else 0
};

// The tree, the suns and the environment get equal shares of the samples, whatever their power: a
// bright environment may never reach into a room.
uint kindsOfLight() {
    return uint(uses(kSamplesLightTree)) + uint(uses(kSamplesSuns)) +
           uint(uses(kSamplesEnvironment));
}

// Weight of the strategy that drew a direction: the power heuristic (Veach 1997, chapter 9).
float misWeight(float pdfDrawn, float pdfOther) {
    // Squaring the densities themselves would overflow for a light seen edge-on.
    return 1.0 / (1.0 + square(pdfOther / pdfDrawn));
}

// Of a uniform point on the point's triangle.
float solidAnglePdf(SurfacePoint point, float distance, float cosFront) {
    return min(square(distance) / max(point.area * abs(cosFront), 1e-30), 1e30);
}

// The leaf of the light tree that holds a point of an emitter, or kDarkPatch. `share` is its share
// of the emitter's area.
uint leafAt(uint emitter, vec2 weights, out float share) {
    share = 1.0;
    uint node = frame.lights.quadtrees.at[emitter];
    if (!uses(kHasEmissionMaps)) return node;
    for (uint depth = 0u; depth < kMaxPatchDepth && node >= kPatchIsSplit; ++depth) {
        uint quarter = weights.x >= 0.5              ? 1u
                       : weights.y >= 0.5            ? 2u
                       : weights.x + weights.y > 0.5 ? 3u
                                                     : 0u;
        weights = (weights - cornerOfQuarter(quarter)) / scaleOfQuarter(quarter);
        node = frame.lights.quadtrees.at[node - kPatchIsSplit + quarter];
        share *= 0.25;
    }
    return node;
}

float emitterPdf(Receiver receiver, uint emitter, vec2 weights, SurfacePoint point, float distance,
                 float cosFront) {
    float share;
    uint leaf = leafAt(emitter, weights, share);
    if (leaf == kDarkPatch) return 0.0;
    point.area *= share;
    return chanceOfLeaf(receiver, leaf) * solidAnglePdf(point, distance, cosFront) /
           float(kindsOfLight());
}

LightSample sampleEmitter(vec3 from, EmitterPatch piece, vec2 u) {
    Triangle triangle = triangleAt(frame.lights.emitters.triangles, piece.source);
    vec2 weights = piece.corner + piece.scale * uniformTriangle(u);
    SurfacePoint point = surfacePointAt(triangle, weights);
    point.area *= square(piece.scale);
    float distance = length(point.position - from);
    vec3 direction = (point.position - from) / distance;
    float cosFront = -dot(direction, point.normal);
    // The shadow ray's own rounding grows with its length.
    float clearance = point.clearance + exp2(-20.0) * distance;
    if (uses(kHasInstances)) clearance += triangle.slack;
    vec3 radiance =
        emissionAt(triangle.slot, pointOn(frame.lights.emitters, piece.source, weights), cosFront);
    return LightSample(radiance, solidAnglePdf(point, distance, cosFront), direction, false, false,
                       point.position + (cosFront < 0.0 ? -clearance : clearance) * point.normal,
                       0.0);
}

LightSample samplePunctual(vec3 from, PunctualLight lamp) {
    float distance = max(length(lamp.position - from), 1e-9);
    vec3 direction = (lamp.position - from) / distance;
    float falloff = windowOf(lamp, distance) * square(coneOf(lamp, direction) / distance);
    vec3 target = lamp.position - (1.0 - kShortOfLight) * distance * direction;
    return LightSample(lamp.intensity * falloff, 1.0, direction, true, false, target, 0.0);
}

LightSample sampleSphere(vec3 from, PunctualLight lamp, vec2 u) {
    SphereSight sphere = sphereFrom(from, lamp);
    float chord = chordOf(sphere);
    vec3 direction = uniformCap(normalizeOr(sphere.toCentre, lamp.direction), chord, u);
    vec3 radiance = sphereRadiance(lamp, sphere, direction) * windowOf(lamp, sphere.distance);
    vec3 target = from + kShortOfLight * distanceTo(sphere, direction) * direction;
    float pdf = uniformCapPdf(chord);
    return LightSample(radiance, pdf, direction, true, false, target, pdf);
}

LightSample sampleAreaLight(vec3 from, PunctualLight lamp, vec2 u) {
    vec3 toPoint = lamp.position - from + mat2x3(lamp.halfWidth, lamp.halfHeight) * (2.0 * u - 1.0);
    vec3 direction = normalizeOr(toPoint, lamp.direction);
    vec3 radiance = dot(direction, lamp.direction) < 0.0 ? lamp.intensity : vec3(0.0);
    return LightSample(radiance, areaLightPdf(lamp, direction, length(toPoint)), direction, false,
                       false, from + kShortOfLight * toPoint, 0.0);
}

LightSample sampleLamp(vec3 from, PunctualLight lamp, vec2 u) {
    if (isSphere(lamp)) return sampleSphere(from, lamp, u);
    return isAreaLight(lamp) ? sampleAreaLight(from, lamp, u) : samplePunctual(from, lamp);
}

LightSample sampleSun(PunctualLight sun, vec2 u) {
    if (!uses(kHasSunDiscs) || sun.radius == 0.0)
        return LightSample(sun.intensity, 1.0, -sun.direction, true, true, vec3(0.0), 0.0);
    float pdf = uniformCapPdf(sun.radius);
    return LightSample(sunRadiance(sun), pdf, uniformCap(-sun.direction, sun.radius, u), true, true,
                       vec3(0.0), pdf);
}

LightSample sampleLightTree(Receiver receiver, uvec2 bits, vec2 u) {
    float chance;
    uint leaf = chooseLeaf(receiver, bits, chance);
    EmitterPatch piece = EmitterPatch(vec2(0.0), 1.0, frame.lights.patches.at[leaf].source);
    if (uses(kHasEmissionMaps)) piece = frame.lights.patches.at[leaf];
    uint punctual = piece.source - kSourceIsPunctual;
    bool isPunctual = !uses(kHasEmitters) || uses(kHasPunctualLights | kHasAreaLights) &&
                                                 piece.source >= kSourceIsPunctual;
    LightSample light = isPunctual
                            ? sampleLamp(receiver.position, frame.lights.punctual.at[punctual], u)
                            : sampleEmitter(receiver.position, piece, u);
    light.pdf *= chance;
    return light;
}

// One of `count`. What is left of the bits stays uniform and stratified.
uint pickUniformly(inout uint bits, uint count) {
    uint index;
    umulExtended(bits, count, index, bits);
    return index;
}

// Needs kSamplesLights.
LightSample sampleLight(Receiver receiver, uvec2 bits, vec2 u) {
    uint kind = pickUniformly(bits.x, kindsOfLight());
    LightSample light = LightSample(vec3(0.0), 0.0, vec3(0.0), false, false, vec3(0.0), 0.0);
    if (uses(kSamplesLightTree) && (kind == 0u || kindsOfLight() == 1u)) {
        light = sampleLightTree(receiver, bits, u);
    } else if (uses(kSamplesEnvironment) && (kind == kindsOfLight() - 1u || !uses(kSamplesSuns))) {
        float pdf;
        EnvironmentPoint point = sampleEnvironment(bits, u, pdf);
        light = LightSample(environmentRadiance(point), pdf, environmentDirection(point), false,
                            true, vec3(0.0), 0.0);
    } else if (uses(kSamplesSuns)) {
        light = sampleSun(frame.lights.suns.at[pickUniformly(bits.x, frame.lights.sunCount)], u);
        light.pdf /= float(frame.lights.sunCount);
    }
    light.pdf /= float(kindsOfLight());
    return light;
}

#endif
