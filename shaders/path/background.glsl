// "Background" and "Ground" of docs/light.md: what a view shows in place of the environment.
#ifndef RAYPOOL_PATH_BACKGROUND_GLSL
#define RAYPOOL_PATH_BACKGROUND_GLSL

#include "path/state.glsl"

// Rays that all but miss the ground would land beyond any float. Only a camera can be beneath it:
// another ray may start a rounding below, from the foot of some glass.
bool meetsGround(Ray ray) {
    bool isCameraRay = ray.skipsBacks;
    return uses(kHasGround) && ray.direction.y < -1e-6 &&
           (!isCameraRay || ray.origin.y > frame.transport.groundHeight);
}

// Whether a view that leaves the scene along `ray` would.
bool showsBackground(Ray ray) {
    return uses(kWritesBackgrounds) && (frame.transport.transparent != 0u || meetsGround(ray));
}

// `light` is the environment's, as the view would show it. Returns what the picture keeps of that.
vec3 recordBackground(Path path, PathId pathId, vec3 light) {
    bool isClear = frame.transport.transparent != 0u;
    float clear = isClear ? total(path.throughput) / 3.0 : 0.0;
    if (!isReflection(path)) {
        pathId.pass.backgrounds.at[pathId.item] =
            Background(isClear ? path.throughput - clear : light, clear,
                       path.isOnGround ? clear : 0.0, 0.0, 0.0, 0.0);
    } else if (isClear) {
        pathId.pass.backgrounds.at[pathId.item].color += path.throughput - clear;
        pathId.pass.backgrounds.at[pathId.item].clear += clear;
    }
    return isClear ? vec3(0.0) : light;
}

#endif
