// The curves of src/image/display.cpp, which gives their sources. A test holds the two equal.
#ifndef RAYPOOL_FILM_TONE_CURVES_GLSL
#define RAYPOOL_FILM_TONE_CURVES_GLSL

#include "interop/display.h"

vec3 neutralCurve(vec3 light) {
    const float fresnel = 0.04;
    const float knee = 0.8 - fresnel;
    float least = min(min(light.r, light.g), min(light.b, 2.0 * fresnel));
    vec3 color = light - (least - least * least / (4.0 * fresnel));
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= knee) return color;
    float shownPeak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return shownPeak * mix(vec3(1.0), color / peak, 1.0 / (0.15 * (peak - shownPeak) + 1.0));
}

vec3 agxCurve(vec3 light) {
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757,  //
                            0.0784336, 0.8784686, 0.0784336,  //
                            0.0792237, 0.0791661, 0.8791430);
    const mat3 outset = mat3(1.1968790, -0.0528969, -0.0529716,  //
                             -0.0980209, 1.1519031, -0.0980435,  //
                             -0.0990297, -0.0989612, 1.1510737);
    // GLSL leaves the logarithm and the powers of 0 undefined.
    vec3 x = clamp((log2(max(inset * light, 1e-20)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 sigmoid =
        (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(outset * sigmoid, 1e-10), vec3(2.2));
}

vec3 acesCurve(vec3 light) {
    const mat3 acesFromRec709 = mat3(0.59719, 0.07600, 0.02840,  //
                                     0.35458, 0.90834, 0.13383,  //
                                     0.04823, 0.01566, 0.83777);
    const mat3 rec709FromAces = mat3(1.60475, -0.10208, -0.00327,  //
                                     -0.53108, 1.10813, -0.07276,  //
                                     -0.07367, -0.00605, 1.07602);
    vec3 x = acesFromRec709 * light;
    return rec709FromAces *
           ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Non-negative light, at most 1e12, to a display's linear light, which may pass [0, 1].
vec3 applyToneCurve(uint curve, vec3 light) {
    switch (curve) {
        case kCurveNeutral: return neutralCurve(light);
        case kCurveAgx: return agxCurve(light);
        case kCurveAces: return acesCurve(light);
    }
    return light;
}

vec3 srgbFromLinear(vec3 linear) {
    vec3 x = clamp(linear, 1e-10, 1.0);
    return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308)));
}

#endif
