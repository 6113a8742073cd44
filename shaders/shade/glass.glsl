// "Solid glass" of docs/light.md, in the frame and the measures of microfacet.glsl.
#ifndef RAYPOOL_SHADE_GLASS_GLSL
#define RAYPOOL_SHADE_GLASS_GLSL

#include "shade/microfacet.glsl"

struct Glass {
    float eta;  // the index beyond the surface over the index before it
    float specular;
    vec3 specularColor;
    float iridescence;
    vec3 film;  // J
    vec3 tint;  // of one face
    vec3 scale;
};

// F, and what is not transmitted: F'.
struct GlassFresnel {
    vec3 reflected;
    vec3 withheld;
};

GlassFresnel glassFresnel(Glass glass, float cosine) {
    // The cosine beyond, times eta, squared.
    float beyond = square(glass.eta) - 1.0 + square(cosine);
    if (beyond <= 0.0) return GlassFresnel(vec3(1.0), vec3(1.0));
    beyond = sqrt(beyond);
    float scaled = square(glass.eta) * cosine;
    float exact = 0.5 * (square((cosine - beyond) / (cosine + beyond)) +
                         square((scaled - beyond) / (scaled + beyond)));
    float headOn = square((glass.eta - 1.0) / (glass.eta + 1.0));
    float grazing = min(max(exact - headOn, 0.0) / max(1.0 - headOn, 1e-6), 1.0);
    vec3 plain = glass.specular * mix(min(headOn * glass.specularColor, 1.0), vec3(1.0), grazing);
    return GlassFresnel(mix(plain, glass.film, glass.iridescence),
                        mix(vec3(largest(plain)), glass.film, glass.iridescence));
}

float reflectionChance(GlassFresnel fresnel) {
    return min(total(fresnel.withheld) / 3.0, 1.0);
}

// E. A smooth surface shadows nothing, and skips the sum.
vec3 glassAlbedo(Glass glass, vec2 alpha, vec3 v, vec2 shift) {
    if (alpha.x < 1e-3) return vec3(1.0);
    vec3 sum = vec3(0.0);
    for (uint i = 0u; i < kLatticePoints; ++i) {
        vec3 normal = sampleVisibleNormal(v, alpha, latticePoint(i, shift));
        vec3 reflects = glassFresnel(glass, dot(v, normal)).withheld;
        vec3 above = reflect(-v, normal);
        vec3 below = refract(-v, normal, 1.0 / glass.eta);
        if (above.z > 0.0) sum += reflects * unshadowedShare(v, above, alpha);
        if (below.z < 0.0) sum += (1.0 - reflects) * unshadowedShare(v, below, alpha);
    }
    return max(sum / float(kLatticePoints), 1e-3);
}

Scattering evaluateGlass(Glass glass, vec2 alpha, vec3 v, vec3 l) {
    bool reflects = l.z > 0.0;
    vec3 halfway = reflects ? v + l : v + glass.eta * l;
    vec3 normal = normalize(halfway.z < 0.0 ? -halfway : halfway);
    float cosView = dot(v, normal);
    float cosLight = dot(l, normal);
    if (!(cosView > 0.0 && cosLight * l.z > 0.0)) return Scattering(vec3(0.0), 0.0);

    GlassFresnel fresnel = glassFresnel(glass, cosView);
    float pdf = reflectionPdf(v, normal, alpha);
    if (!reflects) pdf *= -4.0 * square(glass.eta) * cosView * cosLight / dot(halfway, halfway);
    vec3 color = reflects ? fresnel.reflected : glass.tint * (1.0 - fresnel.withheld);
    float chance = reflects ? reflectionChance(fresnel) : 1.0 - reflectionChance(fresnel);
    return Scattering(color * (glass.scale * pdf * unshadowedShare(v, l, alpha)), chance * pdf);
}

// Where the microfacet `normal` sends `v`. Zero if that is the wrong side of the surface.
vec3 scatterInGlass(Glass glass, vec3 v, vec3 normal, float u) {
    bool reflects = u < reflectionChance(glassFresnel(glass, dot(v, normal)));
    vec3 l = reflects ? reflect(-v, normal) : refract(-v, normal, 1.0 / glass.eta);
    return reflects == (l.z > 0.0) ? l : vec3(0.0);
}

#endif
