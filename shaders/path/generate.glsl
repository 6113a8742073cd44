// How a path begins.
#ifndef RAYPOOL_PATH_GENERATE_GLSL
#define RAYPOOL_PATH_GENERATE_GLSL

#include "film/guides.glsl"
#include "path/camera.glsl"
#include "path/state.glsl"

// The path's camera ray or its next bounce ray.
Ray pathRay(Path path, PathId pathId, vec3 origin, vec3 direction) {
    // If nothing in the scene shines, all that matters of the last ray is whether it reaches the
    // environment.
    bool takesAnyHit = !uses(kHasEmitters | kHasUnlit | kHasSphereLights | kHasAreaLights) &&
                       !mayScatter(path) && !(uses(kWritesAovs) && path.events == 0u);
    return Ray(origin, direction, reachFrom(origin), takesAnyHit,
               path.events == 0u && !isReflection(path), false, alphaSeed(path, pathId, kDrawAlpha),
               0.0);
}

// The camera ray of kNewPath.
Ray beginPath(PathId pathId) {
    View view = viewOf(pathId);
    uvec2 pixel = pixelInStripOrder(viewAndPixelOf(pathId.pass, pathId.item).y, frame.views.size);
    vec2 offset = vec2(0.0);
    vec2 onLens = vec2(0.0);
    if (!findsLabels(pathId)) {
        offset = filterOffset(sobol(pathId.sequence, kDrawPixel));
        if (view.inverseFocus != 0.0)
            onLens = cosineHemisphere(sobol(pathId.sequence, kDrawLens)).xy;
        if (uses(kWritesAovs))
            pathId.pass.aovs.at[pathId.item] = AovSample(vec3(0.0), 0u, vec3(0.0), 0u);
        if (uses(kWritesRoughness)) ROUGHNESS_OF(pathId.pass, pathId.item) = vec2(0.0);
        if (uses(kWritesBackgrounds))
            pathId.pass.backgrounds.at[pathId.item] =
                Background(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    }
    vec3 origin;
    vec3 direction;
    bool isSeen = cameraRay(view, pixel, offset, onLens, origin, direction);
    Ray ray = pathRay(kNewPath, pathId, origin, direction);
    if (!isSeen) ray.reach = kBlindReach;
    return ray;
}

#endif
