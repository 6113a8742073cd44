// "Camera and film" of docs/light.md.
#ifndef RAYPOOL_PATH_CAMERA_GLSL
#define RAYPOOL_PATH_CAMERA_GLSL

#include "interop/bindings.glsl"
#include "math/warps.glsl"
#include "path/distortion.glsl"

// From the pixel's centre. Samples follow the filter, so they all have the same weight.
vec2 filterOffset(vec2 u) {
    return frame.views.gaussianFilter != 0u ? gaussianDisc(u, 0.4, 1.5) : u - 0.5;
}

// Of a hit on a camera ray, along the view's axis.
float depthOf(View view, vec3 direction, float distance) {
    float cosine = dot(direction, view.forward);
    return view.nearPlane * (view.distortion.isFisheye != 0u ? cosine : 1.0) + distance * cosine;
}

// `offset` is from the pixel's centre, and `onLens` is a point of the unit disc. Returns false
// where the lens shows nothing.
bool cameraRay(View view, uvec2 pixel, vec2 offset, vec2 onLens, out vec3 origin,
               out vec3 direction) {
    vec2 size = vec2(frame.views.size);
    vec2 fromCentre = vec2(pixel) + 0.5 - 0.5 * size + offset;
    vec3 point = vec3(fromCentre * vec2(2.0, -2.0) / size.y, 1.0);
    vec2 seen = vec2(dot(view.xFromPoint, point), dot(view.yFromPoint, point));
    vec3 local = vec3(seen, 1.0);
    bool isDistorted = uses(kHasDistortion) && view.distortion.reach != 0.0;
    bool isSeen = !isDistorted || undistort(view.distortion, seen, local.xy);
    if (isDistorted && view.distortion.isFisheye != 0u) {
        float angle = max(length(local.xy), 1e-9);
        local = vec3(local.xy * (sin(angle) / angle), cos(angle));
    }
    vec3 aside = onLens.x * view.lensRight + onLens.y * view.lensUp;
    vec3 toward = local.z * view.forward +
                  (local.x * view.right - local.y * view.up - view.inverseFocus * aside);
    origin = view.eye +
             (point.x * view.eyeRight + point.y * view.eyeUp + aside + view.nearPlane * toward);
    direction = normalize(toward);
    return isSeen;
}

#endif
