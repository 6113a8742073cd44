// The light of the spheres, suns and hidden area lights that a path's own ray passes. They are no
// part of the scene's BVH, so that they block no ray, and an edit can move them for next to
// nothing.
#ifndef RAYPOOL_PATH_LIGHT_HITS_GLSL
#define RAYPOOL_PATH_LIGHT_HITS_GLSL

#include "path/escape.glsl"

// Where light sampling looked for the lamps and suns that this ray may meet, and the density of
// the direction that the path took there.
Turn turnOf(Path path, Ray ray) {
    return keepsTurn() && path.events != 0u ? path.turn : Turn(ray.origin, path.pdf);
}

// The share of a light that counts where a ray meets it. `isSampled` says whether the kernel has
// light samples of its kind.
float shareOfHit(Path path, PunctualLight lamp, bool isSampled, float bsdfPdf, float lightPdf) {
    if (path.events == 0u) return float((lamp.flags & kLightIsVisible) != 0u);
    if (!isSampled) return 1.0;
    return frame.transport.lightSamplingOnly != 0u ? 0.0 : misWeight(bsdfPdf, lightPdf);
}

// Of the lamp that is `leaf` in the light tree, if the ray meets it before `reach`.
vec3 lightOfLamp(Path path, Ray ray, float reach, uint leaf) {
    PunctualLight lamp =
        frame.lights.punctual.at[frame.lights.patches.at[leaf].source - kSourceIsPunctual];
    bool isArea = !uses(kHasSphereLights) || isAreaLight(lamp);
    SphereSight sphere = sphereFrom(ray.origin, lamp);
    float distance = isArea ? distanceToAreaLight(lamp, ray.origin, ray.direction)
                     : depthIn(sphere, ray.direction) > 0.0 ? distanceTo(sphere, ray.direction)
                                                            : kMissesLight;
    if (!(kShortOfLight * distance > ray.passedDistance && kShortOfLight * distance <= reach))
        return vec3(0.0);

    vec3 radiance = lamp.intensity;
    float bsdfPdf = path.pdf;
    float lightPdf = areaLightPdf(lamp, ray.direction, distance);
    if (!isArea) {
        Turn turn = turnOf(path, ray);
        SphereSight sampled = sphereFrom(turn.position, lamp);
        radiance = sphereRadiance(lamp, sphere, ray.direction);
        if (path.events != 0u) radiance *= windowOf(lamp, sampled.distance);
        bsdfPdf = turn.pdf;
        lightPdf = uniformCapPdf(chordOf(sampled));
    }
    if (uses(kSamplesLightTree) && path.events != 0u && (isArea || !keepsTurn())) {
        lightPdf *=
            chanceOfLeaf(Receiver(ray.origin, path.receiverNormal), leaf) / float(kindsOfLight());
    }
    return radiance * transmittance(path.media.x, distance) *
           shareOfHit(path, lamp, uses(kSamplesLightTree), bsdfPdf, lightPdf);
}

vec3 lightOfLamps(Path path, Ray ray, float reach) {
    vec3 light = vec3(0.0);
    uint end = frame.lights.shapes.at[0].next;
    // Each turn moves on to a later node.
    for (uint i = 0u; i < end;) {
        ShapeNode node = frame.lights.shapes.at[i];
        vec3 toCentre = node.centre - ray.origin;
        float along = clamp(dot(toCentre, ray.direction), 0.0, reach);
        bool isMet = length(toCentre - along * ray.direction) <= node.radius + exp2(-15.0) * along;
        if (isMet && node.leaf != kNoLeaf) light += lightOfLamp(path, ray, reach, node.leaf);
        i = isMet ? i + 1u : node.next;
    }
    return light;
}

vec3 lightOfSuns(Path path, Ray ray) {
    vec3 light = vec3(0.0);
    for (uint i = 0u; i < frame.lights.sunCount; ++i) {
        PunctualLight sun = frame.lights.suns.at[i];
        if (!isInCap(-sun.direction, sun.radius, ray.direction)) continue;
        float lightPdf = uniformCapPdf(sun.radius);
        if (uses(kSamplesSuns) && !keepsTurn())
            lightPdf /= float(frame.lights.sunCount * kindsOfLight());
        light += sunRadiance(sun) *
                 shareOfHit(path, sun, uses(kSamplesSuns), turnOf(path, ray).pdf, lightPdf);
    }
    return light;
}

// Takes in what `ray` passed on its way to `hit`, since its last pane.
void gatherSizedLights(inout Path path, PathId pathId, Ray ray, Hit hit) {
    if (findsLabels(pathId) || ray.reach == kBlindReach) return;
    bool escapes = hit.triangle == kNoTriangle;
    vec3 light = vec3(0.0);
    // A light may stand far beyond the scene, and so beyond the ray's own reach.
    if (uses(kHasSphereLights | kHasAreaLights))
        light += lightOfLamps(path, ray, escapes ? 1e30 : hit.distance);
    if (uses(kHasSunDiscs) && escapes && !(path.events == 0u && showsBackground(ray)))
        light += lightOfSuns(path, ray);
    path.radiance += path.throughput * light;
}

#endif
