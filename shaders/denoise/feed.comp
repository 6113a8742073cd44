#version 460
#extension GL_GOOGLE_include_directive : require
// Makes a tile into the network's input: the subject and then, if it has them, its guides.

#include "denoise/halves.glsl"
#include "denoise/subject.glsl"

void main() {
    uvec2 size = given.tile.size;
    uvec3 place;
    if (!findPlace(size, place)) return;
    uvec2 pixel = given.tile.origin + place.xy;
    bool isGuided = given.subject == kSubjectColor && given.pictures.hasGuides != 0u;

    vec3 color = vec3(0.0);
    vec3 albedo = vec3(0.0);
    vec3 normal = vec3(0.0);
    if (all(lessThan(pixel, given.pictures.size))) {
        uint index = indexOf(pixel, place.z);
        vec3 light = min(subjectAt(index) * exposureOf(surveyOf(place.z)), kLargestLight);
        color = vec3(encodeLight(light.r), encodeLight(light.g), encodeLight(light.b));
        if (isGuided) {
            AovPixel guides = given.pictures.guides.at[index];
            albedo = sanitised(guides.albedo.rgb, 0.0, 1.0);
            normal = 0.5 + 0.5 * sanitised(guides.normal.xyz, -1.0, 1.0);
        }
    }

    uint pixels = size.x * size.y;
    uint first = place.z * (isGuided ? 5u : 2u) * pixels + place.y * size.x + place.x;
    given.tensor.at[first] = packActivations(color.rg);
    given.tensor.at[first + pixels] = packActivations(vec2(color.b, albedo.r));
    if (!isGuided) return;
    given.tensor.at[first + 2u * pixels] = packActivations(albedo.gb);
    given.tensor.at[first + 3u * pixels] = packActivations(normal.xy);
    given.tensor.at[first + 4u * pixels] = packActivations(vec2(normal.z, 0.0));
}
