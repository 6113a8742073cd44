// I(F) of docs/light.md: interference in a thin film (Belcour and Barla 2017), in the form and with
// the constants of KHR_materials_iridescence.
#ifndef RAYPOOL_SHADE_THIN_FILM_GLSL
#define RAYPOOL_SHADE_THIN_FILM_GLSL

#include "math/scalars.glsl"

// The Fourier transform of the eye's response, from Gaussians fitted to X, Y and Z.
vec3 eyeResponse(float pathNm, vec3 shift) {
    const vec4 kHeight = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const vec4 kPlace = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 kVariance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 kRgbFromXyz = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108,
                                  -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0 * kPi * pathNm * 1e-9;
    vec4 angle = 2.0 * kPi * (fract((kPlace * phase + shift.xyzx) / (2.0 * kPi) + 0.5) - 0.5);
    vec4 lobes =
        kHeight * sqrt(2.0 * kPi * kVariance) * cos(angle) * exp(-square(phase) * kVariance);
    return kRgbFromXyz * vec3(lobes.x + lobes.w, lobes.yz) / 1.0685e-7;
}

vec3 thinFilmReflectance(vec3 baseF0, float filmIor, float filmNm, float cosView) {
    float cosInside = sqrt(max(1.0 - (1.0 - square(cosView)) / square(filmIor), 0.0));
    float top = mix(square((filmIor - 1.0) / (filmIor + 1.0)), 1.0, schlick(cosView));
    vec3 root = sqrt(min(baseF0, 0.9999));
    vec3 baseIor = (1.0 + root) / (1.0 - root);
    vec3 contrast = (baseIor - filmIor) / (baseIor + filmIor);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), schlick(cosInside));

    vec3 shift = kPi * (1.0 + vec3(lessThan(baseIor, vec3(filmIor))));
    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 returned = square(1.0 - top) * bottom / (1.0 - roundTrip);
    vec3 reflectance = top + returned;
    vec3 amplitude = returned - (1.0 - top);
    for (float order = 1.0; order <= 2.0; ++order) {
        amplitude *= sqrt(roundTrip);
        reflectance += 2.0 * amplitude *
                       eyeResponse(order * 2.0 * filmIor * filmNm * cosInside, order * shift);
    }
    return clamp(reflectance, 0.0, 1.0);
}

#endif
