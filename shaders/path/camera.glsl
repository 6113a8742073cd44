// "Camera and film" of docs/light.md.
#ifndef RAYPOOL_PATH_CAMERA_GLSL
#define RAYPOOL_PATH_CAMERA_GLSL

#include "interop/bindings.glsl"
#include "math/warps.glsl"

// From the pixel's centre. Samples follow the filter, so they all have the same weight.
vec2 filterOffset(vec2 u) {
    return frame.view.gaussianFilter != 0u ? gaussianDisc(u, 0.4, 1.5) : u - 0.5;
}

// `offset` is from the pixel's centre, and `onLens` is a point of the unit disc.
void cameraRay(uvec2 pixel, vec2 offset, vec2 onLens, out vec3 origin, out vec3 direction) {
    View view = frame.view;
    vec2 fromCentre = vec2(pixel) + 0.5 - 0.5 * vec2(view.size) + offset;
    vec2 point = fromCentre * vec2(2.0, -2.0) / float(view.size.y);
    vec3 aside = onLens.x * view.lensRight + onLens.y * view.lensUp;
    origin = view.eye + (point.x * view.eyeRight + point.y * view.eyeUp + aside);
    direction = normalize(view.forward +
                          (point.x * view.right + point.y * view.up - view.inverseFocus * aside));
}

#endif
