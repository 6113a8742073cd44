// "Guides" of docs/light.md: what a path sees in mirrors and through clear glass, for the denoiser.
// They follow the path's own rays, and never change them.
#ifndef RAYPOOL_PATH_GUIDES_GLSL
#define RAYPOOL_PATH_GUIDES_GLSL

#include "film/guides.glsl"
#include "path/state.glsl"
#include "shade/surface.glsl"

// From 0 to 1: how far a surface shows a sharp image of other things, and nothing of its own.
float clarityOf(Surface surface) {
    if (!uses(kHasSpecular)) return 0.0;
    float share = mix(surface.layers.transmission, 1.0, surface.material.metallic);
    return smoothstep(0.7, 0.9, share) * (1.0 - smoothstep(0.08, 0.2, surface.material.roughness));
}

// Takes in each surface that the path's own ray meets. `normal` is on the ray's side.
void recordSurface(inout Path path, PathId pathId, Surface surface, vec3 normal) {
    vec3 color = surface.material.baseColor.rgb;
    float clarity = clarityOf(surface);
    if (isAtFirstSurface(path)) {
        pathId.pass.aovs.at[pathId.item] = AovSample(color, packGuideAlbedo(vec4(color, clarity)),
                                                     normal, packGuideNormal(normal));
        if (uses(kWritesRoughness))
            ROUGHNESS_OF(pathId.pass, pathId.item) =
                vec2(surface.material.roughness, surface.material.metallic);
        path.seeksGuide = clarity > 0.0;
    } else if (uses(kHasSpecular) && path.seeksGuide) {
        // A path's last ray may take any hit, and not the nearest.
        bool counts = path.events == 0u || mayScatter(path);
        path.seeksGuide = counts && clarity >= 0.5;
        if (!counts) return;
        vec4 tint = unpackGuideAlbedo(pathId.pass.aovs.at[pathId.item].guideAlbedo);
        pathId.pass.aovs.at[pathId.item].guideAlbedo = packGuideAlbedo(tint * vec4(color, 1.0));
        pathId.pass.aovs.at[pathId.item].guideNormal = packGuideNormal(normal);
    }
}

// A reflected or refracted environment map has details to keep, as a texture has. One that the
// camera sees directly has hardly any noise, and comes out better with no guide.
void recordEnvironment(Path path, PathId pathId, vec3 radiance) {
    if (!uses(kWritesAovs) || !uses(kHasSpecular) || !uses(kHasEnvironmentMap)) return;
    if (!path.seeksGuide || isAtFirstSurface(path)) return;
    if (isView(path) && frame.transport.transparent != 0u) return;
    vec4 tint = unpackGuideAlbedo(pathId.pass.aovs.at[pathId.item].guideAlbedo);
    pathId.pass.aovs.at[pathId.item].guideAlbedo =
        packGuideAlbedo(tint * vec4(1.0 - 1.0 / (1.0 + radiance), 1.0));
}

#endif
