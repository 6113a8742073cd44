#version 460
#extension GL_GOOGLE_include_directive : require
// Turns the film's sums into a picture or an AOV, in rows from the top.

#include "film/pixels.glsl"

layout(local_size_x = kFilmWorkgroup) in;
// clang-format off
layout(push_constant, scalar) uniform Arguments { ResolveArguments given; };
// clang-format on

float shadowOn(Background behind) {
    float blocked = behind.unshadowed - behind.irradiance;
    return blocked > 0.0 ? min(blocked / behind.unshadowed, 1.0) : 0.0;
}

vec4 pictureAt(Film film, uint index) {
    FilmPixel pixel = film.pixels.at[index];
    vec3 mean = pixel.sum / float(max(pixel.samples, 1u));
    if (film.background == kNoBackground) return vec4(mean, 1.0);
    Background behind = film.backgrounds.at[index];
    float shadow = shadowOn(behind);
    if (film.background == kOpaqueBackground) mean -= shadow * behind.color;
    return max(vec4(mean, 1.0 - behind.clear + shadow * behind.clearGround), 0.0);
}

// The shadow is taken to dim all channels alike, which is exact but along the horizon.
vec3 transmittanceOf(Background behind) {
    if (behind.clear == 0.0) return vec3(0.0);
    float clear = min(behind.clear - shadowOn(behind) * behind.clearGround, 1.0);
    return max(clear + behind.color * (clear / behind.clear), 0.0);
}

vec4 positionOf(PixelHit hit) {
    return hit.part == kHitNothing ? vec4(0.0) : vec4(hit.position + given.origin, 0.0);
}

vec4 resolve(Film film, uint number, uint index) {
    switch (given.view) {
        case kResolveBaseColor: return film.aovs.at[index].albedo;
        case kResolveNormal:
            return vec4(given.outputFromWorld * film.aovs.at[index].normal.xyz, 0.0);
        case kResolveGuideAlbedo: return film.guides.at[index].albedo;
        case kResolveGuideNormal: return film.guides.at[index].normal;
        case kResolveLabels: return vec4(given.centres.at[number].radiance, 0.0);
        case kResolvePosition: return positionOf(PixelHitArray(given.centres).at[number]);
        case kResolveFlow: return vec4(PairArray(given.centres).at[number], 0.0, 0.0);
        case kResolveRoughness:
            return vec4(film.aovs.at[index].albedo.w, film.aovs.at[index].normal.w, 0.0, 0.0);
        case kResolveTransmittance: return vec4(transmittanceOf(film.backgrounds.at[index]), 0.0);
    }
    return pictureAt(film, index);
}

void main() {
    uint count = given.film.size.x * given.film.size.y;
    uint stride = gl_NumWorkGroups.x * kFilmWorkgroup;
    for (uint number = gl_GlobalInvocationID.x; number < count; number += stride) {
        uint index = indexInRows(number, given.film.size);
        given.resolved.at[index] = resolve(given.film, number, index);
    }
}
