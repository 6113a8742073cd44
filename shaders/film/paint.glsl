// The colours that the viewer gives to light, to AOVs and to measures of work.
#ifndef RAYPOOL_FILM_PAINT_GLSL
#define RAYPOOL_FILM_PAINT_GLSL

#include "interop/display.h"
#include "math/random.glsl"

// Blue, cyan, green, yellow and red, at equal steps.
vec3 heatRamp(float share) {
    float x = 4.0 * clamp(share, 0.0, 1.0);
    return clamp(vec3(x - 2.0, min(x, 4.0 - x), 2.0 - x), 0.0, 1.0);
}

// As a PNG of the picture looks over a chequerboard.
vec3 paintLight(DisplayArguments look, uint index, uvec2 place) {
    vec3 tint = look.hasTransmittance != 0u ? tintOf(look.transmittance.at[index].rgb) : vec3(0.0);
    vec4 shown = toneMapPixel(look.mapping, look.picture.at[index], tint);
    float chequer = ((place.x ^ place.y) & 16u) == 0u ? 0.4 : 0.6;
    return mix(vec3(chequer), shown.rgb, shown.a);
}

// The sRGB colour of the picture's pixel `index`, which begins at `place` on the canvas.
vec3 paintPixel(uint paint, DisplayArguments look, uint index, uvec2 place) {
    vec4 value = look.picture.at[index];
    float scale = look.scale;
    switch (paint) {
        case kPaintColor: return srgbFromLinear(limitTo(1.0, value.rgb));
        case kPaintNormal: return 0.5 + 0.5 * value.xyz;
        case kPaintDepth: return vec3(value.x > 0.0 ? scale / (scale + value.x) : 0.0);
        case kPaintId:
            if (value.y == 0.0) return vec3(0.0);
            return 0.2 + 0.8 * unpackUnorm4x8(hash(hash(uint(value.y)) ^ uint(value.z))).rgb;
        case kPaintHeat: return heatRamp(value.x / scale);
        case kPaintLogHeat: return heatRamp(1.0 + log2(max(value.x / scale, 1e-10)) / 8.0);
    }
    return paintLight(look, index, place);
}

#endif
