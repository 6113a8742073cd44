// What the kernels around the network share: their arguments, and how light becomes the values that
// the network was trained on. The constants are those of Open Image Denoise.
#ifndef RAYPOOL_DENOISE_SUBJECT_GLSL
#define RAYPOOL_DENOISE_SUBJECT_GLSL

#include "interop/denoise.h"

layout(local_size_x = kDenoiseWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { DenoiseArguments given; };
// clang-format on

const float kLargestLight = 3e38;

// Survey::stops counts in these steps, from this far below 1.
const float kStepsPerStop = 4096.0;
const float kDarkestStops = 32.0;

// This lane's place in a grid of `size`, and in z its view. False if there is no such view.
bool findPlace(uvec2 size, out uvec3 place) {
    uint number = given.firstWorkgroup * kDenoiseWorkgroup + gl_GlobalInvocationID.x;
    place = uvec3(number % size.x, number / size.x % size.y, number / size.x / size.y);
    return place.z < given.tile.views;
}

// `view` counts from the tile's first.
uint indexOf(uvec2 pixel, uint view) {
    uvec2 size = given.pictures.size;
    return ((given.tile.firstView + view) * size.y + pixel.y) * size.x + pixel.x;
}

vec3 sanitised(vec3 value, float least, float most) {
    return clamp(mix(value, vec3(0.0), isnan(value)), least, most);
}

vec3 subjectAt(uint index) {
    vec4 pixel = given.pictures.noisy.at[index];
    vec3 value = pixel.rgb;
    if (given.subject == kSubjectTransmittance) {
        bool isOwn = given.pictures.hasTransmittance != 0u;
        value = isOwn ? given.pictures.noisyTransmittance.at[index].rgb : vec3(1.0 - pixel.a);
    }
    return sanitised(value, 0.0, kLargestLight);
}

Survey surveyOf(uint view) {
    return given.surveys.at[given.tile.firstView + view];
}

// The factor that brings the view's brightness to middle grey.
float exposureOf(Survey survey) {
    if (survey.litBins == 0u) return 1.0;
    float steps = float(survey.stops.y) * 4294967296.0 + float(survey.stops.x);
    return 0.18 * exp2(kDarkestStops - steps / float(survey.litBins) / kStepsPerStop);
}

// A fit to the perceptually uniform encoding of Aydin et al. 2008, in three pieces: a line, a power
// and a logarithm. It is scaled so that the largest half float gives 1.
const float kLineSlope = 1412.83765;
const vec3 kPower = vec3(1.64593172, 0.431384981, -0.00294139609);      // x light^y + z
const vec3 kLogarithm = vec3(0.192653254, 0.00626026094, 0.998620152);  // x ln(light + y) + z
const vec2 kLightAtJoints = vec2(1.5794576e-6, 0.0322087631);
const vec2 kCodeAtJoints = vec2(0.00223151711, 0.370974749);
const float kCodeScale = 0.318967164;

float encodeLight(float light) {
    if (light <= kLightAtJoints.x) return kCodeScale * kLineSlope * light;
    if (light <= kLightAtJoints.y) return kCodeScale * (kPower.x * pow(light, kPower.y) + kPower.z);
    return kCodeScale * (kLogarithm.x * log(light + kLogarithm.y) + kLogarithm.z);
}

float decodeLight(float scaled) {
    float code = scaled / kCodeScale;
    if (code <= kCodeAtJoints.x) return code / kLineSlope;
    if (code <= kCodeAtJoints.y) return pow((code - kPower.z) / kPower.x, 1.0 / kPower.y);
    return exp((code - kLogarithm.z) / kLogarithm.x) - kLogarithm.y;
}

#endif
