#version 460
#extension GL_GOOGLE_include_directive : require
// Puts the network's output for a tile into the clean picture, by the rules of image/denoise.cpp.

#include "denoise/subject.glsl"

// The network spills a little everywhere, but what is clear or solid must stay exactly so.
void collectAlpha(uvec2 pixel, uint view, vec3 passed, bool isTinted) {
    const uint kReach = 2;
    uint index = indexOf(pixel, view);
    vec4 clean = given.pictures.clean.at[index];
    uvec2 to = min(pixel + kReach + 1u, given.pictures.size);
    bool isEven = true;
    bool isDark = true;
    for (uint y = pixel.y - min(pixel.y, kReach); y < to.y; ++y) {
        for (uint x = pixel.x - min(pixel.x, kReach); x < to.x; ++x) {
            vec4 other = given.pictures.noisy.at[indexOf(uvec2(x, y), view)];
            isEven = isEven && other.a == clean.a;
            isDark = isDark && other.rgb == vec3(0.0);
        }
    }
    vec3 shares = isEven ? subjectAt(index) : min(isTinted ? passed : passed.ggg, 1.0);
    if (!isEven) clean.a = 1.0 - (isTinted ? (shares.r + shares.g + shares.b) / 3.0 : shares.g);
    if (isDark && clean.a < 1.0) clean.rgb = vec3(0.0);
    given.pictures.clean.at[index] = max(clean, 0.0);
    if (given.pictures.hasTransmittance != 0u)
        given.pictures.cleanTransmittance.at[index] = vec4(shares, 0.0);
}

void main() {
    uvec3 place;
    if (!findPlace(given.tile.keptSize, place)) return;
    uvec2 pixel = given.tile.keptFrom + place.xy;
    uvec2 inTile = pixel - given.tile.origin;
    uvec2 size = given.tile.size;
    vec3 code =
        ResolvedArray(given.tensor).at[(place.z * size.y + inTile.y) * size.x + inTile.x].rgb;

    uint index = indexOf(pixel, place.z);
    Survey survey = surveyOf(place.z);
    vec3 light = vec3(decodeLight(code.r), decodeLight(code.g), decodeLight(code.b));
    light = sanitised(light / exposureOf(survey), 0.0, kLargestLight);
    if ((survey.flags & kSurveyVaries) == 0u) light = subjectAt(index);

    if (given.subject == kSubjectColor) {
        given.pictures.clean.at[index] = vec4(light, given.pictures.noisy.at[index].a);
    } else {
        collectAlpha(pixel, place.z, light, (survey.flags & kSurveyIsTinted) != 0u);
    }
}
