// How light becomes a display's colours. PNG files are made with this as C++, and the viewer's
// picture with it as GLSL.
#ifndef RAYPOOL_INTEROP_TONE_MAPPING_H
#define RAYPOOL_INTEROP_TONE_MAPPING_H

#include "interop/types.h"

#ifdef __cplusplus
#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace raypool::interop {
using glm::clamp, glm::log2, glm::max, glm::min, glm::mix, glm::pow;
}
#endif

// NOLINTBEGIN(modernize-return-braced-init-list): GLSL cannot return a braced list
INTEROP_BEGIN

// In the order of raypool::ToneCurve.
const uint kCurveNeutral = 0;
const uint kCurveAgx = 1;
const uint kCurveAces = 2;
const uint kCurveNone = 3;

// Khronos PBR Neutral. Colours below the knee lose only a dielectric's 4% reflection, so a lit
// surface shows its base colour. Brighter ones are compressed, and fade to white at the same hue.
INTEROP_FUNCTION vec3 neutralCurve(vec3 light) {
    const float fresnel = 0.04f;
    const float knee = 0.8f - fresnel;
    const float desaturation = 0.15f;
    const float least = min(min(light.r, light.g), min(light.b, 2.0f * fresnel));
    const vec3 color = light - (least - least * least / (4.0f * fresnel));
    const float peak = max(color.r, max(color.g, color.b));
    if (peak <= knee) return color;
    const float shownPeak = 1.0f - (1.0f - knee) * (1.0f - knee) / (peak + 1.0f - 2.0f * knee);
    const float saturation = 1.0f / (desaturation * (peak - shownPeak) + 1.0f);
    return shownPeak * mix(vec3(1.0f), color / peak, saturation);
}

// Sobotka's AgX, with Wrensch's polynomial for its sigmoid. The matrices are listed by columns.
INTEROP_FUNCTION vec3 agxCurve(vec3 light) {
    const mat3 inset = mat3(0.8424791f, 0.0423282f, 0.0423757f,  //
                            0.0784336f, 0.8784686f, 0.0784336f,  //
                            0.0792237f, 0.0791661f, 0.8791430f);
    const mat3 outset = mat3(1.1968790f, -0.0528969f, -0.0529716f,  //
                             -0.0980209f, 1.1519031f, -0.0980435f,  //
                             -0.0990297f, -0.0989612f, 1.1510737f);
    const float darkestStop = -12.47393f;  // 10 stops below a grey of 0.18
    // GLSL leaves the logarithm of 0 undefined.
    const vec3 x = clamp((log2(max(inset * light, 1e-20f)) - darkestStop) / 16.5f, 0.0f, 1.0f);
    const vec3 cubic = ((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f;
    const vec3 sigmoid = ((cubic * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
    return pow(max(outset * sigmoid, 0.0f), vec3(2.2f));
}

// Hill's fit of the ACES reference rendering and sRGB output transforms; matrices by columns.
INTEROP_FUNCTION vec3 acesCurve(vec3 light) {
    const mat3 acesFromRec709 = mat3(0.59719f, 0.07600f, 0.02840f,  //
                                     0.35458f, 0.90834f, 0.13383f,  //
                                     0.04823f, 0.01566f, 0.83777f);
    const mat3 rec709FromAces = mat3(1.60475f, -0.10208f, -0.00327f,  //
                                     -0.53108f, 1.10813f, -0.07276f,  //
                                     -0.07367f, -0.00605f, 1.07602f);
    const vec3 x = acesFromRec709 * light;
    return rec709FromAces *
           ((x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.4329510f) + 0.238081f));
}

// Every curve shows this as white, and its square is still a float.
const float kBrightestShown = 1e12f;

// Light in [0, kBrightestShown] to a display's linear light in [0, 1].
INTEROP_FUNCTION vec3 applyToneCurve(uint curve, vec3 light) {
    vec3 shown = light;
    if (curve == kCurveNeutral) shown = neutralCurve(light);
    if (curve == kCurveAgx) shown = agxCurve(light);
    if (curve == kCurveAces) shown = acesCurve(light);
    return clamp(shown, 0.0f, 1.0f);
}

// The sRGB transfer function (IEC 61966-2-1), on [0, 1].
INTEROP_FUNCTION float srgbFromLinear(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * pow(linear, 1.0f / 2.4f) - 0.055f;
}

INTEROP_FUNCTION vec3 srgbFromLinear(vec3 linear) {
    return vec3(srgbFromLinear(linear.r), srgbFromLinear(linear.g), srgbFromLinear(linear.b));
}

// Clamps to [0, highest], and makes NaN 0.
INTEROP_FUNCTION float limitTo(float highest, float value) {
    return value > 0.0f ? min(value, highest) : 0.0f;
}

INTEROP_FUNCTION vec3 limitTo(float highest, vec3 value) {
    return vec3(limitTo(highest, value.r), limitTo(highest, value.g), limitTo(highest, value.b));
}

// What coloured glass lets through beyond its darkest channel. Noise may take it past 1.
INTEROP_FUNCTION vec3 tintOf(vec3 transmittance) {
    const float least = min(transmittance.r, min(transmittance.g, transmittance.b));
    return limitTo(kBrightestShown, transmittance - least);
}

struct ToneMapping {
    vec4 background;  // linear; there is none if its alpha is 0
    float gain;       // the exposure's
    uint curve;
};
INTEROP_SIZE(ToneMapping, 24)

// A premultiplied pixel as sRGB with straight alpha. One alpha cannot tint what lies behind it, so
// it becomes that of the darkest channel, and the tint joins the colour: that is exact over white.
INTEROP_FUNCTION vec4 toneMapPixel(ToneMapping mapping, vec4 pixel, vec3 tint) {
    const float alpha = limitTo(1.0f, pixel.a + (tint.r + tint.g + tint.b) * (1.0f / 3.0f));
    const float perAlpha = alpha > 0.0f ? mapping.gain / alpha : 0.0f;
    vec3 shown = applyToneCurve(mapping.curve, limitTo(kBrightestShown, perAlpha * vec3(pixel)));
    const bool hasBackground = mapping.background.a > 0.0f;
    const vec3 behind = vec3(mapping.background);
    if (hasBackground) shown = mix(behind, shown, alpha);
    if (tint != vec3(0.0f))
        shown = limitTo(1.0f, shown + (hasBackground ? tint * behind : tint / alpha));
    return vec4(srgbFromLinear(shown), hasBackground ? 1.0f : alpha);
}

INTEROP_END
// NOLINTEND(modernize-return-braced-init-list)

#endif
