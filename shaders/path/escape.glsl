// What a path finds when it leaves the scene: the environment, and for a view the background.
#ifndef RAYPOOL_PATH_ESCAPE_GLSL
#define RAYPOOL_PATH_ESCAPE_GLSL

#include "path/guides.glsl"
#include "path/scatter.glsl"

// The share of a light that counts when a path runs into it, given that light sampling could have
// found it with `lightPdf`.
float weightOfHit(Path path, float lightPdf) {
    if (path.events == 0u) return 1.0;
    // Light sampling cannot find the emitter that a ray runs straight back into.
    if (frame.transport.lightSamplingOnly != 0u) return float(lightPdf < 1e-7 * min(path.pdf, 1.0));
    return misWeight(path.pdf, lightPdf);
}

// White, so that what it reflects measures the irradiance.
Vertex groundVertex(Ray ray) {
    const vec3 kUp = vec3(0.0, 1.0, 0.0);
    float height = min(frame.transport.groundHeight, ray.origin.y);
    vec2 place = ray.origin.xz + ray.direction.xz * ((height - ray.origin.y) / ray.direction.y);
    return Vertex(vec3(place.x, height, place.y), kUp, 0.0, vec3(0.0), frameAbout(kUp),
                  lambertBsdf(vec3(1.0), vec3(0.0, 0.0, 1.0)), Media(kAir), 0u);
}

void gatherEnvironment(inout Path path, PathId pathId, Ray ray) {
    if (findsLabels(pathId)) return;
    EnvironmentPoint point = environmentPointOf(ray.direction);
    bool isBlind = ray.reach == kBlindReach;
    vec3 radiance = isBlind ? vec3(0.0) : environmentRadiance(point);
    recordEnvironment(path, pathId, radiance);
    vec3 light = path.throughput * radiance;
    if (isView(path) && showsBackground(ray)) {
        path.isOnGround = meetsGround(ray) && !isBlind && !isReflection(path);
        light = recordBackground(path, pathId, light);
    } else if (uses(kSamplesEnvironment)) {
        light *= weightOfHit(path, environmentPdf(point) / float(kindsOfLight()));
    }
    path.radiance += light;
}

#endif
