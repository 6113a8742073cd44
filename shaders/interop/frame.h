#ifndef RAYPOOL_INTEROP_FRAME_H
#define RAYPOOL_INTEROP_FRAME_H

#include "interop/lights.h"
#include "interop/material.h"

INTEROP_BEGIN

// The picture's point (s, t) of docs/light.md is seen from eye + s eyeRight + t eyeUp, along
// forward + s right + t up.
struct View {
    vec3 eye;
    vec3 eyeRight;
    vec3 eyeUp;
    vec3 forward;
    vec3 right;
    vec3 up;
    uvec2 size;
    uint gaussianFilter;
    uint padding;
};
INTEROP_SIZE(View, 88)

struct Transport {
    uint bounces;
    uint rouletteFromBounce;
    uint seed;
    uint lightSamplingOnly;
    float sceneRadius;  // about the origin
    uint padding;
};
INTEROP_SIZE(Transport, 24)

// All that stays the same from one restart to the next.
struct Frame {
    Geometry geometry;
    Appearance appearance;
    Emitters emitters;
    Sky sky;
    View view;
    Transport transport;
};
INTEROP_SIZE(Frame, 280)

INTEROP_END

#endif
