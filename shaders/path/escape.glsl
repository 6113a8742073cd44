// What a path finds when it leaves the scene: the sky, and for a camera ray the ground.
#ifndef RAYPOOL_PATH_ESCAPE_GLSL
#define RAYPOOL_PATH_ESCAPE_GLSL

#include "path/scatter.glsl"

// The share of a light that counts when a path runs into it, given that light sampling could have
// found it with `lightPdf`.
float weightOfHit(Path path, float lightPdf) {
    if (path.bounces == 0u) return 1.0;
    return frame.transport.lightSamplingOnly != 0u ? 0.0 : misWeight(path.pdf, lightPdf);
}

// Rays that all but miss the ground would land beyond any float.
bool meetsGround(Ray ray) {
    return uses(kHasGround) && ray.direction.y < -1e-6 &&
           ray.origin.y > frame.transport.groundHeight;
}

// White, so that what it reflects measures the irradiance.
Vertex groundVertex(Ray ray) {
    const vec3 kUp = vec3(0.0, 1.0, 0.0);
    float height = frame.transport.groundHeight;
    vec2 place = ray.origin.xz + ray.direction.xz * ((height - ray.origin.y) / ray.direction.y);
    return Vertex(vec3(place.x, height, place.y), kUp, 0.0, vec3(0.0), frameAbout(kUp),
                  lambertBsdf(vec3(1.0), vec3(0.0, 0.0, 1.0)), Media(kAir));
}

void gatherSky(inout Path path, Errand errand, Ray ray) {
    SkyPoint point = skyPointOf(ray.direction);
    float weight =
        uses(kSamplesSky) ? weightOfHit(path, skyPdf(point) / float(kindsOfLight())) : 1.0;
    vec3 light = path.throughput * skyRadiance(point) * weight;
    if (uses(kWritesBackdrops) && path.bounces == 0u && !findsLabels(errand)) {
        bool transparent = frame.transport.transparent != 0u;
        if (transparent) light = vec3(0.0);
        float clear = transparent ? total(path.throughput) / 3.0 : 0.0;
        path.isOnGround = meetsGround(ray);
        float ground = float(path.isOnGround);
        errand.pass.backdrops.at[errand.item] =
            Backdrop(ground * light, clear, ground * clear, 0.0, 0.0, 0.0);
    }
    if (!findsLabels(errand)) path.radiance += light;
}

#endif
