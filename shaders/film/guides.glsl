// The denoiser's guides fit into the two words that a path's AOVs leave free.
#ifndef RAYPOOL_FILM_GUIDES_GLSL
#define RAYPOOL_FILM_GUIDES_GLSL

#include "interop/film.h"

// The fourth value is the share of the guides that does not come from the first surface.
uint packGuideAlbedo(vec4 albedo) {
    return packUnorm4x8(sqrt(max(albedo, 0.0)));
}

vec4 unpackGuideAlbedo(uint word) {
    vec4 roots = unpackUnorm4x8(word);
    return roots * roots;
}

uint packGuideNormal(vec3 normal) {
    return packSnorm4x8(vec4(normal, 0.0));
}

// Each item's roughness and how metallic it is. Few pictures need them, so they follow the AOVs.
#define ROUGHNESS_OF(pass, item) \
    PairArray(pass.aovs).at[(4u * pass.pixelCount << pass.sampleBits) + item]

AovPixel firstSurfaceOf(AovSample path, vec2 roughness) {
    return AovPixel(vec4(path.baseColor, roughness.x), vec4(path.normal, roughness.y));
}

AovPixel guidesOf(AovSample path) {
    vec4 albedo = unpackGuideAlbedo(path.guideAlbedo);
    vec3 normal = unpackSnorm4x8(path.guideNormal).xyz;
    return AovPixel(vec4(mix(path.baseColor, albedo.rgb, albedo.a), 0.0),
                    vec4(mix(path.normal, normal, albedo.a), 0.0));
}

#endif
