#ifndef RAYPOOL_INTEROP_FRAME_H
#define RAYPOOL_INTEROP_FRAME_H

#include "interop/lights.h"
#include "interop/material.h"

INTEROP_BEGIN

// The picture's point (s, t) of docs/light.md is seen from eye + s eyeRight + t eyeUp, along
// forward + s right + t up. A lens moves the origin by up to lensRight and lensUp.
struct View {
    vec3 eye;
    vec3 eyeRight;
    vec3 eyeUp;
    vec3 forward;
    vec3 right;
    vec3 up;
    vec3 lensRight;
    vec3 lensUp;
    float inverseFocus;  // 0 without a lens
    uint gaussianFilter;
    uvec2 size;
};
INTEROP_SIZE(View, 112)

struct Transport {
    uint bounces;
    uint rouletteFromBounce;
    uint seed;
    uint lightSamplingOnly;
    float sceneRadius;  // about the origin
    float groundHeight;
    uint transparent;
    uint padding;
};
INTEROP_SIZE(Transport, 32)

// All that stays the same from one restart to the next.
struct Frame {
    Geometry geometry;
    Appearance appearance;
    Lights lights;
    Sky sky;
    View view;
    Transport transport;
};
INTEROP_SIZE(Frame, 344)

INTEROP_END

#endif
