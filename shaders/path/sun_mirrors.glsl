// Finds the sun in flat mirrors. A light sample cannot go by way of a mirror, and a bounce hardly
// ever meets the sun's small image, so its beam would show only as rare fireflies. A vertex that
// may lie in such a beam therefore aims some of its bounces at the image.
#ifndef RAYPOOL_PATH_SUN_MIRRORS_GLSL
#define RAYPOOL_PATH_SUN_MIRRORS_GLSL

#include "path/vertex.glsl"

const float kAimedShare = 0.125;

// A cap of directions, whose chord is `radius`. It is empty outside any beam.
struct SunImage {
    vec3 centre;
    float radius;
};

SunImage sunImageAt(Vertex vertex) {
    SunImage image = SunImage(vec3(0.0), 0.0);
    if (!uses(kHasSpecular) || !uses(kSamplesEnvironment | kSamplesSuns) || isSharp(vertex.bsdf))
        return image;
    vec4 point = vec4(originAbove(vertex), 1.0);
    for (uint i = min(frame.mirrors.count, kMaxSunMirrors); i > 0u; --i) {
        SunMirror mirror = frame.mirrors.largest[i - 1u];
        // The beam widens as it goes.
        float height = dot(mirror.height, point);
        vec2 place = abs(vec2(dot(mirror.across, point), dot(mirror.along, point)));
        vec2 blur =
            height * mirror.radius * vec2(length(mirror.across.xyz), length(mirror.along.xyz));
        if (height > 0.0 && all(lessThan(place, 1.0 + blur)) &&
            dot(vertex.facing, mirror.toSunsImage) > 0.0)
            image = SunImage(mirror.toSunsImage, mirror.radius);
    }
    return image;
}

// The balance heuristic's weight of the aimed samples in the image. `pdf` is the BSDF's.
float weightOfAiming(SunImage image, float pdf) {
    return kAimedShare / (kAimedShare + pdf * kPi * square(image.radius));
}

#endif
