// Filters texels by hand from buffers, since not every device can index an array of images.
// Hardware filtering could save at most 2.5% of a render, and would differ between devices.
#ifndef RAYPOOL_TEXTURE_TEXTURE_GLSL
#define RAYPOOL_TEXTURE_TEXTURE_GLSL

#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require

#include "interop/loads.glsl"

const bool kSrgb = true;
const bool kLinear = false;

// The two texels about a coordinate on one axis, and the second's weight.
struct TexelPair {
    uint first;
    uint second;
    float weight;
};

TexelPair texelsAbout(float coordinate, uint size, uint wrap, bool nearest) {
    float folded = wrap == kWrapRepeat  ? fract(coordinate)
                   : wrap == kWrapClamp ? clamp(coordinate, 0.0, 1.0)
                                        : 1.0 - abs(2.0 * fract(0.5 * coordinate) - 1.0);
    float place = folded * float(size) - (nearest ? 0.0 : 0.5);
    float below = floor(place);
    // Clamping as integers keeps even a NaN inside the bitmap.
    int last = int(size) - 1;
    ivec2 texels = clamp(ivec2(below) + ivec2(0, 1), 0, last);
    if (wrap == kWrapRepeat && !nearest && texels.x == texels.y) texels = ivec2(last, 0);
    return TexelPair(uint(texels.x), uint(texels.y), nearest ? 0.0 : place - below);
}

vec3 linearFromSrgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92,
               lessThanEqual(encoded, vec3(0.04045)));
}

// The four texels about a point, row by row. No branch may come between their loads, or the lane
// would wait for memory four times.
mat4 readTexels(Texture map, TexelPair x, TexelPair y) {
    uvec2 rows = uvec2(y.first, y.second) * map.size.x;
    uvec4 places = rows.xxyy + uvec2(x.first, x.second).xyxy;
    UintArray words = UintArray(map.texels);
    mat4 texels;
    if ((map.flags & kTexture16Bit) != 0u) {
        [[unroll]] for (int i = 0; i < 4; ++i) {
            texels[i] = vec4(unpackUnorm2x16(words.at[2u * places[i]]),
                             unpackUnorm2x16(words.at[2u * places[i] + 1u]));
        }
    } else {
        [[unroll]] for (int i = 0; i < 4; ++i) texels[i] = unpackUnorm4x8(words.at[places[i]]);
    }
    return texels;
}

// `uvs` holds both sets. A texture that is absent reads as 1.
vec4 readTexture(uint index, vec4 uvs, bool isSrgb) {
    if (!uses(kHasTextures) || index == kNoTexture) return vec4(1.0);
    Texture map = textureAt(index);
    vec3 uv = vec3((map.flags & kTextureSecondUvs) != 0u ? uvs.zw : uvs.xy, 1.0);
    bool nearest = (map.flags & kTextureNearest) != 0u;
    TexelPair x = texelsAbout(dot(map.uFromUv, uv), map.size.x, map.wraps & 0xffffu, nearest);
    TexelPair y = texelsAbout(dot(map.vFromUv, uv), map.size.y, map.wraps >> 16, nearest);
    mat4 texels = readTexels(map, x, y);
    if (isSrgb) {
        [[unroll]] for (int i = 0; i < 4; ++i) texels[i].rgb = linearFromSrgb(texels[i].rgb);
    }
    vec2 rowAlphas = mix(vec2(texels[0].a, texels[2].a), vec2(texels[1].a, texels[3].a), x.weight);
    float alpha = mix(rowAlphas.x, rowAlphas.y, y.weight);
    // Of the second texel in each row, and of the second row.
    vec3 weights = vec3(x.weight, x.weight, y.weight);
    if (uses(kHasCutOuts) && isSrgb && (map.flags & kTextureWeightedByAlpha) != 0u &&
        alpha > 1e-6) {
        // Paint programs leave any colour in clear texels, and it would show as a fringe.
        weights *= vec3(texels[1].a, texels[3].a, rowAlphas.y) / max(vec3(rowAlphas, alpha), 1e-20);
    }
    return vec4(mix(mix(texels[0].rgb, texels[1].rgb, weights.x),
                    mix(texels[2].rgb, texels[3].rgb, weights.y), weights.z),
                alpha);
}

#endif
