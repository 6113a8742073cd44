// "Inside solids" of docs/light.md.
#ifndef RAYPOOL_PATH_MEDIA_GLSL
#define RAYPOOL_PATH_MEDIA_GLSL

#include "interop/bindings.glsl"

const uint kAir = ~0u;

// The materials of the solids that a path is in, the latest first. The rest are kAir.
#define Media uvec4

Media afterEntering(Media media, uint material) {
    return Media(material, media.xyz);
}

Media afterLeaving(Media media, uint material) {
    if (media.x == material) return Media(media.yzw, kAir);
    if (media.y == material) return Media(media.xzw, kAir);
    if (media.z == material) return Media(media.xyw, kAir);
    return media.w == material ? Media(media.xyz, kAir) : media;
}

// `hue` is the path's x.
float indexOf(uint medium, float wavelength) {
    if (medium == kAir) return 1.0;
    Layers layers = frame.appearance.layers.at[medium];
    if (!uses(kHasDispersion)) return layers.ior;
    return max(layers.ior + 0.025 * (layers.ior - 1.0) * layers.dispersion * wavelength, 1.0);
}

vec3 colorOfWavelength(float wavelength) {
    return 3.0 * clamp(vec3(-wavelength, 1.0 - abs(wavelength), wavelength), 0.0, 1.0);
}

vec3 transmittance(uint medium, float distance) {
    if (!uses(kHasSolids) || medium == kAir) return vec3(1.0);
    return exp(-distance * frame.appearance.layers.at[medium].absorption);
}

#endif
