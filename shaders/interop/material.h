#ifndef RAYPOOL_INTEROP_MATERIAL_H
#define RAYPOOL_INTEROP_MATERIAL_H

#include "interop/geometry.h"

INTEROP_BEGIN

const uint kNoTexture = ~0u;

const uint kTextureNearest = 1u << 0;
const uint kTexture16Bit = 1u << 1;  // a texel is two words
const uint kTextureSecondUvs = 1u << 2;
const uint kTextureWeightedByAlpha = 1u << 3;

const uint kWrapRepeat = 0;
const uint kWrapClamp = 1;
const uint kWrapMirror = 2;

// One use of a bitmap.
struct Texture {
    vec3 uFromUv;  // dotted with (u, v, 1)
    uint flags;
    vec3 vFromUv;
    uint wraps;  // of u in the low half, and of v in the high one
    uvec2 size;
    uvec2 texels;  // the halves of their address
};
INTEROP_SIZE(Texture, 48)

const uint kMaterialMasked = 1u << 0;
const uint kMaterialBlended = 1u << 1;
const uint kMaterialEmitsFromBack = 1u << 2;
const uint kMaterialUnlit = 1u << 3;
const uint kMaterialSolid = 1u << 4;
const uint kMaterialPane = 1u << 5;

// What nearly every hit reads.
struct Material {
    vec4 baseColor;
    vec3 emission;
    uint flags;
    float metallic;
    float roughness;
    float normalScale;
    float alphaCutoff;
    uint baseColorTexture;
    uint metallicRoughnessTexture;
    uint normalTexture;
    uint emissionTexture;
};
INTEROP_SIZE(Material, 64)

// The textures of Layers. Those before kLinearLayerTextures are sRGB.
const uint kSpecularColorTexture = 0;
const uint kDiffuseTransmissionColorTexture = 1;
const uint kSheenColorTexture = 2;
const uint kLinearLayerTextures = 3;
const uint kSpecularTexture = 3;
const uint kTransmissionTexture = 4;
const uint kDiffuseTransmissionTexture = 5;
const uint kClearcoatTexture = 6;
const uint kClearcoatRoughnessTexture = 7;
const uint kClearcoatNormalTexture = 8;
const uint kSheenRoughnessTexture = 9;
const uint kAnisotropyTexture = 10;
const uint kIridescenceTexture = 11;
const uint kFilmThicknessTexture = 12;
const uint kLayerTextures = 13;

// The rest of a material, as in scene::Material.
struct Layers {
    vec3 specularColor;
    float specular;
    float ior;
    float transmission;
    uint textureBits;   // which of the textures above it has
    uint firstTexture;  // they are consecutive
    vec3 absorption;
    float dispersion;
    vec3 diffuseTransmissionColor;
    float diffuseTransmission;
    vec3 sheenColor;
    float sheenRoughness;
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float anisotropy;
    vec2 anisotropyAxis;  // along the tangent and the bitangent
    float iridescence;
    float iridescenceIor;
    float thinnestFilmNm;
    float thickestFilmNm;
    uvec2 padding;
};
INTEROP_SIZE(Layers, 128)

// The albedos A, B and E₁ of docs/light.md. Roughness runs from 0 to 1 down the rows, and the
// square root of the view's cosine along them.
const uint kAlbedoTableSide = 48;

INTEROP_ARRAY(MaterialArray, Material, 16)
INTEROP_ARRAY(LayersArray, Layers, 16)
INTEROP_ARRAY(TextureArray, Texture, 16)

struct Appearance {
    MaterialArray materials;
    LayersArray layers;
    TextureArray textures;
    Vec4Array albedos;
};
INTEROP_SIZE(Appearance, 32)

INTEROP_END

#endif
