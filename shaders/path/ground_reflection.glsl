// "The ground's reflection" of docs/light.md. A view that has recorded the ground goes on as a
// second camera ray, and gives up that share of its background only if the ray meets something.
#ifndef RAYPOOL_PATH_GROUND_REFLECTION_GLSL
#define RAYPOOL_PATH_GROUND_REFLECTION_GLSL

#include "path/state.glsl"
#include "shade/microfacet.glsl"

// `view` is the direction in which the path met the ground, and `weight` its throughput then.
void reflectOffGround(inout Path path, PathId pathId, vec3 view, vec3 weight) {
    vec3 v = -view.xzy;
    vec3 normal = sampleVisibleNormal(v, vec2(widthOf(frame.transport.floorRoughness)),
                                      sobol(pathId.sequence, kDrawReflection));
    path.bounceDirection = normalize(reflect(-v, normal).xzy);
    path.bounceDirection.y = abs(path.bounceDirection.y);
    path.throughput = frame.transport.groundReflection * weight;
    path.events = path.freeEvents = 0u;
    path.media = Media(kAir);
    path.isReflection = path.isView = true;
    path.seeksGuide = path.isAimed = false;
}

void coverBackground(inout Path path, PathId pathId) {
    float share = frame.transport.groundReflection;
    Background behind = pathId.pass.backgrounds.at[pathId.item];
    if (frame.transport.transparent == 0u) path.radiance -= share * behind.color;
    behind.color *= 1.0 - share;
    behind.clear *= 1.0 - share;
    behind.clearGround *= 1.0 - share;
    pathId.pass.backgrounds.at[pathId.item] = behind;
    path.isOnGround = false;
}

#endif
