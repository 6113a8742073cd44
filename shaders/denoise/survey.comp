#version 460
#extension GL_GOOGLE_include_directive : require
// Fills each view's Survey, which starts at 0. A lane takes one bin of pixels.

#include "denoise/subject.glsl"

void main() {
    uvec2 size = given.pictures.size;
    uvec2 bins = (size + kBrightnessBin - 1u) / kBrightnessBin;
    uvec3 bin;
    if (!findPlace(bins, bin)) return;
    uvec2 from = bin.xy * size / bins;
    uvec2 to = (bin.xy + 1u) * size / bins;

    vec3 first = subjectAt(indexOf(uvec2(0u), bin.z));
    float share = 1.0 / float((to.x - from.x) * (to.y - from.y));
    float luminance = 0.0;
    uint flags = 0u;
    for (uint y = from.y; y < to.y; ++y) {
        for (uint x = from.x; x < to.x; ++x) {
            vec3 value = subjectAt(indexOf(uvec2(x, y), bin.z));
            luminance += share * dot(value, vec3(0.212671, 0.715160, 0.072169));
            if (value != first) flags |= kSurveyVaries;
            if (any(greaterThan(abs(value - value.gbr), vec3(1e-5)))) flags |= kSurveyIsTinted;
        }
    }

    uint view = given.tile.firstView + bin.z;
    atomicOr(given.surveys.at[view].flags, flags);
    if (luminance <= 1e-8) return;
    // The bound keeps the exposure and its inverse within the range of floats.
    uint steps = uint((min(log2(luminance), 120.0) + kDarkestStops) * kStepsPerStop + 0.5);
    atomicAdd(given.surveys.at[view].litBins, 1u);
    if (atomicAdd(given.surveys.at[view].stops.x, steps) > ~steps)
        atomicAdd(given.surveys.at[view].stops.y, 1u);
}
