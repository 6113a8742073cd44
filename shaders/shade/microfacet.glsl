// "The specular lobe" of docs/light.md. Directions are in the frame whose z is the shading normal,
// and `alpha` holds the lobe's widths along x and y.
#ifndef RAYPOOL_SHADE_MICROFACET_GLSL
#define RAYPOOL_SHADE_MICROFACET_GLSL

#include "interop/loads.glsl"
#include "math/warps.glsl"

float widthOf(float roughness) {
    return max(square(roughness), 1e-4);
}

// Uses the normal's x and y, because 1 - z² is all rounding in a mirror's narrow peak.
float ggxDensity(vec3 normal, vec2 alpha) {
    vec3 unstretched = vec3(normal.xy / alpha, normal.z);
    return 1.0 / (kPi * alpha.x * alpha.y * square(dot(unstretched, unstretched)));
}

vec3 stretched(vec3 direction, vec2 alpha) {
    return vec3(alpha * direction.xy, direction.z);
}

// A microfacet's normal, in proportion to its area seen from `v` (Dupuy and Benyoub 2023).
vec3 sampleVisibleNormal(vec3 v, vec2 alpha, vec2 u) {
    vec3 view = normalize(stretched(v, alpha));
    float height = (1.0 - u.x) * (1.0 + view.z);
    vec2 across = sineFromCosine(height - view.z) * onCircle(u.y) + view.xy;
    return normalize(vec3(alpha * across, height));
}

// Per solid angle of the direction into which `normal` reflects `v`.
float reflectionPdf(vec3 v, vec3 normal, vec2 alpha) {
    return 0.5 * ggxDensity(normal, alpha) / (v.z + length(stretched(v, alpha)));
}

// The chance that light which a visible microfacet sends to `l` gets there unshadowed. A lobe's
// D V |l.z| is this times its density.
float unshadowedShare(vec3 v, vec3 l, vec2 alpha) {
    float ofView = length(stretched(v, alpha));
    return abs(l.z) * (v.z + ofView) / (abs(l.z) * ofView + v.z * length(stretched(l, alpha)));
}

// A, B and the sheen's E₁, without anisotropy.
vec3 tabulatedAlbedos(float cosView, float roughness) {
    const uint kLast = kAlbedoTableSide - 1u;
    vec2 place = clamp(vec2(sqrt(cosView), roughness), 0.0, 1.0) * float(kLast);
    uvec2 cell = min(uvec2(place), kLast - 1u);
    vec2 weight = place - vec2(cell);
    Vec4Array table = frame.appearance.albedos;
    uint top = cell.y * kAlbedoTableSide + cell.x;
    uint bottom = top + kAlbedoTableSide;
    return mix(mix(vec3At(table, top), vec3At(table, top + 1u), weight.x),
               mix(vec3At(table, bottom), vec3At(table, bottom + 1u), weight.x), weight.y);
}

// Albedos with too many inputs for a table are summed at each hit, over a Fibonacci lattice. A
// random shift turns its error into noise, and dividing by the sum is biased only by that error's
// square.
const uint kLatticePoints = 55;

vec2 latticePoint(uint i, vec2 shift) {
    return min(fract((vec2(i, i * 34u % kLatticePoints)) / float(kLatticePoints) + shift),
               kBelowOne);
}

// A and B.
vec2 summedAlbedos(vec3 v, vec2 alpha, vec2 shift) {
    vec2 sum = vec2(0.0);
    for (uint i = 0u; i < kLatticePoints; ++i) {
        vec3 normal = sampleVisibleNormal(v, alpha, latticePoint(i, shift));
        vec3 l = reflect(-v, normal);
        float grazing = schlick(dot(v, normal));
        if (l.z > 0.0) sum += unshadowedShare(v, l, alpha) * vec2(1.0 - grazing, grazing);
    }
    return max(sum / float(kLatticePoints), vec2(1e-3, 0.0));
}

// The BSDF times the cosine, and the density per solid angle with which it is sampled.
struct Scattering {
    vec3 value;
    float pdf;
};

// A reflecting layer, with all its scaling multiplied in.
struct Gloss {
    vec3 headOn;
    vec3 grazing;
};

// layer(F₀, F₉₀).
Gloss compensated(vec3 f0, vec3 f90, vec2 albedos) {
    vec3 scale = 1.0 + f0 * (1.0 / (albedos.x + albedos.y) - 1.0);
    return Gloss(f0 * scale, f90 * scale);
}

vec3 albedoOf(Gloss gloss, vec2 albedos) {
    return gloss.headOn * albedos.x + gloss.grazing * albedos.y;
}

void addGloss(inout Gloss sum, float weight, Gloss gloss) {
    sum = Gloss(sum.headOn + weight * gloss.headOn, sum.grazing + weight * gloss.grazing);
}

Scattering evaluateGloss(Gloss gloss, vec2 alpha, vec3 v, vec3 l) {
    if (!(l.z > 0.0)) return Scattering(vec3(0.0), 0.0);
    vec3 normal = normalize(v + l);
    float pdf = reflectionPdf(v, normal, alpha);
    vec3 fresnel = mix(gloss.headOn, gloss.grazing, schlick(dot(v, normal)));
    return Scattering(fresnel * (pdf * unshadowedShare(v, l, alpha)), pdf);
}

#endif
