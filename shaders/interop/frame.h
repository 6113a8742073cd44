#ifndef RAYPOOL_INTEROP_FRAME_H
#define RAYPOOL_INTEROP_FRAME_H

#include "interop/driver.h"
#include "interop/guiding.h"
#include "interop/lights.h"
#include "interop/material.h"

INTEROP_BEGIN

// The radial factor R of docs/light.md is a quotient of two polynomials in q that begin with 1.
struct LensDistortion {
    vec4 numerator;
    vec3 denominator;
    vec2 tangential;
    float reach;  // the greatest tangent from the axis, or a fisheye's angle; 0 for a pinhole
    uint isFisheye;
};
INTEROP_SIZE(LensDistortion, 44)

// The picture's point (s, t) of docs/light.md is seen from eye + s eyeRight + t eyeUp. An aperture
// moves the origin by up to lensRight and lensUp.
struct View {
    vec3 eye;
    vec3 eyeRight;
    vec3 eyeUp;
    vec3 forward;  // these three are of unit length
    vec3 right;
    vec3 up;
    vec3 xFromPoint;  // dotted with (s, t, 1), these two give x' and y'
    vec3 yFromPoint;
    vec3 lensRight;
    vec3 lensUp;
    float inverseFocus;  // 0 without an aperture
    float nearPlane;
    LensDistortion distortion;
    uint seed;
};
INTEROP_SIZE(View, 176)

INTEROP_ARRAY(ViewArray, View, 16)

// The pictures that are rendered together. Their pixels are numbered one view after another.
struct Views {
    ViewArray all;
    View first;  // again, where reading it costs nothing
    uvec2 size;
    uint count;
    uint gaussianFilter;
};
INTEROP_SIZE(Views, 200)

struct Transport {
    uint bounces;
    uint rouletteFromBounce;
    uint lightSamplingOnly;
    float sceneRadius;   // about the origin
    float groundHeight;  // or the floor's
    uint transparent;
    vec3 floorColor;
    float floorRoughness;
    float floorMetallic;
    float groundReflection;
};
INTEROP_SIZE(Transport, 48)

// All that stays the same from one restart to the next.
struct Frame {
    Geometry geometry;  // the TLAS or, without kHasInstances, the only BLAS
    InstanceArray instances;
    PartArray parts;
    DriverScene driver;
    Appearance appearance;
    Lights lights;
    EnvironmentLight environment;
    Views views;
    Transport transport;
    SunMirrors mirrors;
    Guidings guidings;
};
INTEROP_SIZE(Frame, 912)

INTEROP_END

#endif
