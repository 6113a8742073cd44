// From a hit to what scattering needs of it: the steps of "Shading normal" in docs/light.md, and
// the material with its textures read.
#ifndef RAYPOOL_SHADE_SURFACE_GLSL
#define RAYPOOL_SHADE_SURFACE_GLSL

#include "math/scalars.glsl"
#include "shade/bsdf.glsl"
#include "texture/attributes.glsl"

vec3 mappedNormal(Material material, TrianglePoint point, vec4 uvs, vec3 normal) {
    vec4 stored = INTERPOLATE(frame.geometry.tangents, point);
    vec3 tangent = normalizeOr(stored.xyz - dot(stored.xyz, normal) * normal, vec3(0.0));
    if (tangent == vec3(0.0)) return normal;
    vec3 bitangent = (stored.w < 0.0 ? -1.0 : 1.0) * cross(normal, tangent);
    vec3 texel = 2.0 * readTexture(material.normalTexture, uvs, kLinear).xyz - 1.0;
    vec3 slant = material.normalScale * (texel.x * tangent + texel.y * bitangent);
    return normalizeOr(slant + texel.z * normal, normal);
}

// Bends `normal` until a mirror would reflect `toViewer` above the surface (Keller et al. 2017).
vec3 keepReflectionAbove(vec3 normal, vec3 facing, vec3 toViewer) {
    vec3 mirrored = reflect(-toViewer, normal);
    float shortfall = min(0.9 * dot(toViewer, facing), 0.01) - dot(mirrored, facing);
    if (shortfall <= 0.0) return normal;
    return normalizeOr(toViewer + normalizeOr(mirrored + shortfall * facing, facing), facing);
}

// `front` is the geometric normal of the front, and `facing` that of the viewer's side.
vec3 shadingNormal(Material material, TrianglePoint point, vec4 uvs, vec3 front, vec3 facing,
                   vec3 toViewer) {
    if (!uses(kHasNormals | kHasNormalMaps)) return facing;
    vec3 normal = front;
    if (uses(kHasNormals)) normal = normalizeOr(INTERPOLATE(frame.geometry.normals, point), front);
    if (uses(kHasNormalMaps) && material.normalTexture != kNoTexture) {
        normal = mappedNormal(material, point, uvs, normal);
    }
    return keepReflectionAbove(dot(normal, facing) < 0.0 ? -normal : normal, facing, toViewer);
}

BsdfInputs bsdfInputsAt(Material material, TrianglePoint point, vec4 uvs) {
    vec4 texel = uses(kHasSpecular) ? readTexture(material.metallicRoughnessTexture, uvs, kLinear)
                                    : vec4(1.0);
    return BsdfInputs(baseColorAt(material, point, uvs).rgb, material.metallic * texel.b,
                      material.roughness * texel.g, material.dielectricF0, material.dielectricF90);
}

#endif
