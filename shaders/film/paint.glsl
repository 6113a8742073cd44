// The colours that the viewer gives to light, to AOVs and to measures of work.
#ifndef RAYPOOL_FILM_PAINT_GLSL
#define RAYPOOL_FILM_PAINT_GLSL

#include "film/tone_curves.glsl"
#include "math/random.glsl"

// Blue, cyan, green, yellow and red, at equal steps.
vec3 heatRamp(float share) {
    float x = 4.0 * clamp(share, 0.0, 1.0);
    return clamp(vec3(x - 2.0, min(x, 4.0 - x), 2.0 - x), 0.0, 1.0);
}

// As a PNG of the picture looks over a chequerboard.
vec3 paintLight(DisplayArguments look, vec4 value, uvec2 place) {
    float alpha = clamp(value.a, 0.0, 1.0);
    vec3 light = alpha > 0.0 ? clamp(look.scale / alpha * value.rgb, 0.0, 1e12) : vec3(0.0);
    vec3 shown = clamp(applyToneCurve(look.curve, light), 0.0, 1.0);
    bool hasBackground = look.background.a > 0.0;
    vec3 color = srgbFromLinear(hasBackground ? mix(look.background.rgb, shown, alpha) : shown);
    float chequer = ((place.x ^ place.y) & 16u) == 0u ? 0.4 : 0.6;
    return hasBackground ? color : mix(vec3(chequer), color, alpha);
}

// The sRGB colour of the pixel at `place` on the canvas.
vec3 paintPixel(uint paint, DisplayArguments look, vec4 value, uvec2 place) {
    float scale = look.scale;
    switch (paint) {
        case kPaintColor: return srgbFromLinear(value.rgb);
        case kPaintNormal: return 0.5 + 0.5 * value.xyz;
        case kPaintDepth: return vec3(value.x > 0.0 ? scale / (scale + value.x) : 0.0);
        case kPaintId:
            if (value.y == 0.0) return vec3(0.0);
            return 0.2 + 0.8 * unpackUnorm4x8(hash(hash(uint(value.y)) ^ uint(value.z))).rgb;
        case kPaintHeat: return heatRamp(value.x / scale);
        case kPaintLogHeat: return heatRamp(1.0 + log2(max(value.x / scale, 1e-10)) / 8.0);
    }
    return paintLight(look, value, place);
}

#endif
