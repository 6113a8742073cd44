#ifndef RAYPOOL_INTEROP_MATERIAL_H
#define RAYPOOL_INTEROP_MATERIAL_H

#include "interop/geometry.h"

INTEROP_BEGIN

const uint kNoTexture = ~0u;

const uint kTextureNearest = 1u << 0;
const uint kTexture16Bit = 1u << 1;  // a texel is two words
const uint kTextureSecondUvs = 1u << 2;

const uint kWrapRepeat = 0;
const uint kWrapClamp = 1;
const uint kWrapMirror = 2;

// One use of a bitmap.
struct Texture {
    vec3 uFromUv;  // dotted with (u, v, 1)
    uint firstWord;
    vec3 vFromUv;
    uint flags;
    uvec2 size;
    uvec2 wrap;
};
INTEROP_SIZE(Texture, 48)

const uint kMaterialMasked = 1u << 0;
const uint kMaterialBlended = 1u << 1;
const uint kMaterialEmitsFromBack = 1u << 2;

struct Material {
    vec4 baseColor;
    vec3 emission;
    float emitterPdfArea;  // with which light sampling, once it has chosen emitters, finds a point
    vec3 dielectricF0;
    float dielectricF90;
    float metallic;
    float roughness;
    float normalScale;
    float alphaCutoff;
    uint baseColorTexture;
    uint metallicRoughnessTexture;
    uint normalTexture;
    uint emissionTexture;
    uint flags;
    uvec3 padding;
};
INTEROP_SIZE(Material, 96)

// The specular lobe's albedos A and B of docs/light.md. Roughness runs from 0 to 1 down the rows,
// and the square root of the view's cosine along them.
const uint kAlbedoTableSide = 48;

INTEROP_ARRAY(MaterialArray, Material, 16)
INTEROP_ARRAY(TextureArray, Texture, 16)

struct Appearance {
    MaterialArray materials;
    TextureArray textures;
    UintArray texels;
    Vec2Array specularAlbedos;
};
INTEROP_SIZE(Appearance, 32)

INTEROP_END

#endif
