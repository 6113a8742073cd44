// A sum of lobes, as seen from one direction. Directions are of unit length, point away from the
// surface, and are in the frame whose z is the shading normal. layers.glsl sets the weights.
#ifndef RAYPOOL_SHADE_BSDF_GLSL
#define RAYPOOL_SHADE_BSDF_GLSL

#include "shade/glass.glsl"

// With which each lobe is sampled. The sheen shares the diffuse lobe's samples.
struct LobeChances {
    float diffuse;
    float diffuseBelow;
    float gloss;
    float thinGlass;
    float solidGlass;
    float coat;
};

struct Bsdf {
    vec3 toViewer;
    vec3 diffuse;
    vec3 diffuseBelow;
    vec3 sheen;
    float sheenAlpha;
    vec2 alpha;  // of the next three
    Gloss gloss;
    vec3 thinGlass;
    Glass solidGlass;
    Gloss coat;
    float coatAlpha;
    vec3 coatNormal;
    vec3 straight;  // what a pane, or clear glass, passes straight on; the path applies it itself
    LobeChances chances;
    float albedo;  // roughly, of all lobes and in the largest channel
};

Bsdf lambertBsdf(vec3 albedo, vec3 toViewer) {
    const vec3 kNone = vec3(0.0);
    return Bsdf(toViewer, albedo, kNone, kNone, 1.0, vec2(1.0), Gloss(kNone, kNone), kNone,
                Glass(1.5, 0.0, kNone, 0.0, kNone, kNone, kNone), Gloss(kNone, kNone), 1.0,
                vec3(0.0, 0.0, 1.0), kNone, LobeChances(1.0, 0.0, 0.0, 0.0, 0.0, 0.0),
                largest(albedo));
}

float sheenLobe(vec3 v, vec3 l, float alpha) {
    vec3 normal = normalize(v + l);
    float density = (2.0 + 1.0 / alpha) * pow(max(dot(normal.xy, normal.xy), 1e-20), 0.5 / alpha);
    return density / (8.0 * kPi * (l.z + v.z - l.z * v.z));
}

vec3 viewerInCoat(Bsdf bsdf, mat3 localFromCoat) {
    vec3 v = bsdf.toViewer * localFromCoat;
    return vec3(v.xy, max(v.z, 1e-6));
}

void addLobe(inout Scattering sum, Scattering lobe, float chance, bool counts) {
    if (counts) sum.value += lobe.value;
    sum.pdf += chance * lobe.pdf;
}

// Whether light from `l` is reflected, and so comes from the viewer's side of the triangle.
bool isReflected(Bsdf bsdf, vec3 l) {
    return l.z > 0.0 ||
           uses(kHasClearcoat) && bsdf.chances.coat > 0.0 && dot(l, bsdf.coatNormal) > 0.0;
}

Scattering evaluateBsdf(Bsdf bsdf, vec3 l) {
    vec3 v = bsdf.toViewer;
    LobeChances chances = bsdf.chances;
    bool reflects = l.z > 0.0;
    bool counts = reflects == isReflected(bsdf, l);
    Scattering sum = Scattering(vec3(0.0), 0.0);

    float cosinePdf = abs(l.z) / kPi;
    vec3 diffuse = (reflects ? bsdf.diffuse : bsdf.diffuseBelow) * cosinePdf;
    if (uses(kHasSheen) && reflects)
        diffuse += bsdf.sheen * (sheenLobe(v, l, bsdf.sheenAlpha) * l.z);
    addLobe(sum, Scattering(diffuse, cosinePdf), reflects ? chances.diffuse : chances.diffuseBelow,
            counts);

    if (uses(kHasSpecular) && (reflects || uses(kHasThinGlass))) {
        Gloss gloss = reflects ? bsdf.gloss : Gloss(bsdf.thinGlass, bsdf.thinGlass);
        addLobe(sum, evaluateGloss(gloss, bsdf.alpha, v, vec3(l.xy, abs(l.z))),
                reflects ? chances.gloss : chances.thinGlass, counts);
    }
    if (uses(kHasSolids) && chances.solidGlass > 0.0) {
        addLobe(sum, evaluateGlass(bsdf.solidGlass, bsdf.alpha, v, l), chances.solidGlass, counts);
    }
    if (uses(kHasClearcoat) && chances.coat > 0.0) {
        mat3 localFromCoat = frameAbout(bsdf.coatNormal);
        addLobe(sum,
                evaluateGloss(bsdf.coat, vec2(bsdf.coatAlpha), viewerInCoat(bsdf, localFromCoat),
                              l * localFromCoat),
                chances.coat, true);
    }
    return sum;
}

// Whether `u` falls to a lobe. It is stretched or shifted to be used again, and stays stratified.
bool picks(inout float u, float chance) {
    bool picked = u < chance;
    u = picked ? min(u / chance, kBelowOne) : u - chance;
    return picked;
}

// Follows evaluateBsdf's density. A failed draw is zero.
vec3 sampleBsdf(Bsdf bsdf, vec2 u, float uGlass) {
    if (!uses(kHasSpecular)) return cosineHemisphere(u);
    LobeChances chances = bsdf.chances;
    bool coat = uses(kHasClearcoat) && picks(u.x, chances.coat);
    bool solid = uses(kHasSolids) && !coat && picks(u.x, chances.solidGlass);
    bool thin = uses(kHasThinGlass) && !coat && !solid && picks(u.x, chances.thinGlass);
    if (coat || solid || thin || uses(kHasSpecular) && picks(u.x, chances.gloss)) {
        mat3 localFromCoat = frameAbout(bsdf.coatNormal);
        vec3 v = coat ? viewerInCoat(bsdf, localFromCoat) : bsdf.toViewer;
        vec3 normal = sampleVisibleNormal(v, coat ? vec2(bsdf.coatAlpha) : bsdf.alpha, u);
        if (solid) return scatterInGlass(bsdf.solidGlass, v, normal, uGlass);
        vec3 l = reflect(-v, normal);
        if (!(l.z > 0.0)) return vec3(0.0);
        return coat ? localFromCoat * l : vec3(l.xy, thin ? -l.z : l.z);
    }
    bool below = uses(kHasDiffuseTransmission) && picks(u.x, chances.diffuseBelow);
    if (!below && !picks(u.x, chances.diffuse)) return vec3(0.0);
    vec3 l = cosineHemisphere(u);
    return vec3(l.xy, below ? -l.z : l.z);
}

#endif
