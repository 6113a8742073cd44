// The GGX distribution with height-correlated Smith masking. Directions are in the frame whose z is
// the shading normal, and `alpha` is the square of the roughness.
#ifndef RAYPOOL_SHADE_MICROFACET_GLSL
#define RAYPOOL_SHADE_MICROFACET_GLSL

#include "interop/bindings.glsl"
#include "math/warps.glsl"

// Uses the normal's x and y, because 1 - z² is all rounding in a mirror's narrow peak.
float ggxDensity(vec3 normal, float alpha) {
    return square(alpha / (dot(normal.xy, normal.xy) + square(alpha * normal.z))) / kPi;
}

float stretchedLength(vec3 direction, float alpha) {
    return length(vec3(alpha * direction.xy, direction.z));
}

// Masking and shadowing, over 4 v.z l.z.
float ggxVisibility(vec3 v, vec3 l, float alpha) {
    return 0.5 / (l.z * stretchedLength(v, alpha) + v.z * stretchedLength(l, alpha));
}

// A microfacet's normal, in proportion to its area seen from `v` (Dupuy and Benyoub 2023).
vec3 sampleVisibleNormal(vec3 v, float alpha, vec2 u) {
    vec3 stretched = normalize(vec3(alpha * v.xy, v.z));
    float height = (1.0 - u.x) * (1.0 + stretched.z);
    float radius = sqrt(max(1.0 - square(height - stretched.z), 0.0));
    return normalize(vec3(alpha * (radius * onCircle(u.y) + stretched.xy), height));
}

// Per solid angle of the direction into which that normal reflects `v`.
float reflectionPdf(vec3 v, float density, float alpha) {
    return 0.5 * density / (v.z + stretchedLength(v, alpha));
}

// A and B of docs/light.md.
vec2 specularAlbedos(float cosView, float roughness) {
    const uint kLast = kAlbedoTableSide - 1u;
    vec2 place = clamp(vec2(sqrt(cosView), roughness), 0.0, 1.0) * float(kLast);
    uvec2 cell = min(uvec2(place), kLast - 1u);
    vec2 weight = place - vec2(cell);
    Vec2Array table = frame.appearance.specularAlbedos;
    uint top = cell.y * kAlbedoTableSide + cell.x;
    uint bottom = top + kAlbedoTableSide;
    return mix(mix(table.at[top], table.at[top + 1u], weight.x),
               mix(table.at[bottom], table.at[bottom + 1u], weight.x), weight.y);
}

#endif
