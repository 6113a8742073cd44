// From a point on a triangle to its material, with every texture read.
#ifndef RAYPOOL_SHADE_SURFACE_GLSL
#define RAYPOOL_SHADE_SURFACE_GLSL

#include "math/warps.glsl"
#include "shade/normals.glsl"

struct Surface {
    Material material;  // the factors here and in `layers` are multiplied by their textures
    Layers layers;
    float filmNm;
    vec3 mappedNormal;    // as the AOV has it, but on the front
    mat3 worldFromLocal;  // z is the shading normal and x the axis of anisotropy
    vec3 coatNormal;
};

// One loop reads them all, since a copy of the filter for each would swell the kernel.
void readLayerTextures(Layers layers, vec4 uvs, out vec4 texels[kLayerTextures]) {
    [[unroll]] for (uint slot = 0u; slot < kLayerTextures; ++slot) texels[slot] = vec4(1.0);
    if (!uses(kHasLayerTextures)) return;
    uint index = layers.firstTexture;
    for (uint bits = layers.textureBits; bits != 0u; bits &= bits - 1u) {
        uint slot = uint(findLSB(bits));
        texels[slot] = readTexture(index++, uvs, slot < kLinearLayerTextures);
    }
}

bool hasTexture(Layers layers, uint slot) {
    return uses(kHasLayerTextures) && (layers.textureBits >> slot & 1u) != 0u;
}

void applyTextures(inout Layers layers, vec4 texels[kLayerTextures]) {
    layers.specularColor *= texels[kSpecularColorTexture].rgb;
    layers.specular *= texels[kSpecularTexture].a;
    layers.transmission *= texels[kTransmissionTexture].r;
    layers.diffuseTransmissionColor *= texels[kDiffuseTransmissionColorTexture].rgb;
    layers.diffuseTransmission *= texels[kDiffuseTransmissionTexture].a;
    layers.sheenColor *= texels[kSheenColorTexture].rgb;
    layers.sheenRoughness *= texels[kSheenRoughnessTexture].a;
    layers.clearcoat *= texels[kClearcoatTexture].r;
    layers.clearcoatRoughness *= texels[kClearcoatRoughnessTexture].g;
    layers.anisotropy *= texels[kAnisotropyTexture].b;
    layers.iridescence *= texels[kIridescenceTexture].r;
    if (hasTexture(layers, kAnisotropyTexture)) {
        vec2 turn = 2.0 * texels[kAnisotropyTexture].rg - 1.0;
        layers.anisotropyAxis = mat2(turn, -turn.y, turn.x) * layers.anisotropyAxis;
    }
}

// `facing` is the geometric normal on the viewer's side.
Surface surfaceAt(uint materialIndex, TrianglePoint point, TangentFrame basis, vec3 facing,
                  vec3 toViewer) {
    Material material = materialAt(materialIndex);
    Layers layers = frame.appearance.layers.at[materialIndex];
    vec4 uvs = uvsAt(point);
    material.baseColor = baseColorAt(material, point, uvs);
    if (uses(kHasSpecular | kWritesRoughness)) {
        vec4 texel = readTexture(material.metallicRoughnessTexture, uvs, kLinear);
        material.roughness *= texel.g;
        material.metallic *= texel.b;
    }
    if (uses(kHasEmissionMaps))
        material.emission *= readTexture(material.emissionTexture, uvs, kSrgb).rgb;
    vec4 texels[kLayerTextures];
    readLayerTextures(layers, uvs, texels);
    applyTextures(layers, texels);

    vec3 mapped = basis.normal;
    if (uses(kHasTangents) && material.normalTexture != kNoTexture) {
        mapped = mappedNormal(basis, readTexture(material.normalTexture, uvs, kLinear).rgb,
                              material.normalScale);
    }
    vec3 coat =
        hasTexture(layers, kClearcoatNormalTexture)
            ? mappedNormal(basis, texels[kClearcoatNormalTexture].rgb, layers.clearcoatNormalScale)
            : basis.normal;
    vec3 normal = shadingNormal(mapped, facing, toViewer);
    mat3 worldFromLocal = frameAbout(normal);
    if (uses(kHasAnisotropy)) {
        vec3 axis = mat2x3(basis.tangent, basis.bitangent) * layers.anisotropyAxis;
        vec3 across = normalizeOr(cross(normal, axis), vec3(0.0));
        if (across == vec3(0.0)) layers.anisotropy = 0.0;
        if (layers.anisotropy > 0.0) worldFromLocal = mat3(cross(across, normal), across, normal);
    }
    float filmNm =
        mix(layers.thinnestFilmNm, layers.thickestFilmNm, texels[kFilmThicknessTexture].g);
    return Surface(material, layers, filmNm, mapped, worldFromLocal,
                   shadingNormal(coat, facing, toViewer));
}

// What leaves an emitter. `cosFront` is that of the way out with the front's geometric normal.
vec3 emitted(vec3 emission, uint flags, float clearcoat, float cosFront) {
    if (cosFront <= 0.0 && (flags & kMaterialEmitsFromBack) == 0u) return vec3(0.0);
    if (!uses(kHasClearcoat)) return emission;
    return emission * (1.0 - clearcoat * mix(0.04, 1.0, schlick(abs(cosFront))));
}

// The same for a point that a light sample drew, which needs only two of the textures.
vec3 emissionAt(uint materialIndex, TrianglePoint point, float cosFront) {
    Material material = materialAt(materialIndex);
    Layers layers = frame.appearance.layers.at[materialIndex];
    vec4 uvs = uvsAt(point);
    if (uses(kHasClearcoat) && hasTexture(layers, kClearcoatTexture)) {
        uint before = uint(bitCount(layers.textureBits & (1u << kClearcoatTexture) - 1u));
        layers.clearcoat *= readTexture(layers.firstTexture + before, uvs, kLinear).r;
    }
    vec3 emission = material.emission;
    if (uses(kHasEmissionMaps)) emission *= readTexture(material.emissionTexture, uvs, kSrgb).rgb;
    return emitted(emission, material.flags, layers.clearcoat, cosFront) *
           coverageAt(material, point);
}

#endif
