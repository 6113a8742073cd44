// "Camera and film" of docs/light.md.
#ifndef RAYPOOL_PATH_CAMERA_GLSL
#define RAYPOOL_PATH_CAMERA_GLSL

#include "interop/bindings.glsl"
#include "math/warps.glsl"
#include "path/distortion.glsl"

// From the pixel's centre. Samples follow the filter, so they all have the same weight.
vec2 filterOffset(vec2 u) {
    return frame.view.gaussianFilter != 0u ? gaussianDisc(u, 0.4, 1.5) : u - 0.5;
}

bool isFisheye() {
    return uses(kHasDistortion) && frame.view.distortion.isFisheye != 0u;
}

// The depth at which a camera ray begins.
float nearDepth(vec3 direction) {
    return frame.view.nearPlane * (isFisheye() ? dot(direction, frame.view.forward) : 1.0);
}

// `offset` is from the pixel's centre, and `onLens` is a point of the unit disc. Returns false
// where the lens shows nothing.
bool cameraRay(uvec2 pixel, vec2 offset, vec2 onLens, out vec3 origin, out vec3 direction) {
    View view = frame.view;
    vec2 fromCentre = vec2(pixel) + 0.5 - 0.5 * vec2(view.size) + offset;
    vec3 point = vec3(fromCentre * vec2(2.0, -2.0) / float(view.size.y), 1.0);
    vec2 seen = vec2(dot(view.xFromPoint, point), dot(view.yFromPoint, point));
    vec3 local = vec3(seen, 1.0);
    bool isSeen = !uses(kHasDistortion) || undistort(view.distortion, seen, local.xy);
    if (isFisheye()) {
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
