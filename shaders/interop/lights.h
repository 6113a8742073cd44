#ifndef RAYPOOL_INTEROP_LIGHTS_H
#define RAYPOOL_INTEROP_LIGHTS_H

#include "interop/geometry.h"

INTEROP_BEGIN

// A cumulative table of n slots shares the numbers below this among them, in order.
const uint kCumulativeDraws = 1u << 31;

struct CumulativeSlot {
    uint start;  // the first number that is not an earlier slot's
    uint guide;  // in slot i, the slot that has the number i / n of the way up
    float probability;
};
INTEROP_SIZE(CumulativeSlot, 12)

const uint kLightIsArea = 1u << 0;
const uint kLightIsVisible = 1u << 1;

// Of the cap of directions that a sphere or a sun fills.
const float kLeastChord = 1e-7f;

// A light that is no surface. A point light is a spot whose cone takes in everything.
struct PunctualLight {
    vec3 position;
    float inverseRange;
    vec3 direction;   // that the light travels
    float coneScale;  // the cone's falloff is the square of clamp(cosine * coneScale + coneOffset)
    vec3 intensity;
    float coneOffset;
    vec3 halfWidth;  // these two are an area light's
    float radius;    // of a sphere; for a sun, the chord of its disc; else 0
    vec3 halfHeight;
    uint flags;
};
INTEROP_SIZE(PunctualLight, 80)

const uint kNoLeaf = ~0u;

// A sphere about some lights that have a size. Nodes lie in depth-first order, so a ray needs no
// stack.
struct ShapeNode {
    vec3 centre;
    float radius;
    uint next;  // the first node that is not below this one
    uint leaf;  // of the light tree, if the node holds one light; else kNoLeaf
};
INTEROP_SIZE(ShapeNode, 24)

// Bounds on where some lights are and which way they shine.
struct LightCluster {
    vec3 centre;
    float radius;
    uint axis;  // of a cone that holds their normals, as by packSnorm4x8
    float cosSpread;
    float power;  // a share of the whole tree's
};
INTEROP_SIZE(LightCluster, 28)

// A node over the leaves [first, end). If its halves are nodes too, the first is the next node, and
// the second lies `middle - first` nodes on.
struct LightNode {
    LightCluster first;
    LightCluster second;
    uint middle;
    uint padding;
};
INTEROP_SIZE(LightNode, 64)

const uint kMaxLightTreeDepth = 64;
const uint kSourceIsPunctual = 1u << 31;

// The piece of an emitter whose barycentric weights are corner + scale * those of a whole triangle.
struct EmitterPatch {
    vec2 corner;
    float scale;
    uint source;  // the emitter's index, or a punctual light's with kSourceIsPunctual
};
INTEROP_SIZE(EmitterPatch, 16)

// A node of an emitter's quadtree is a leaf of the light tree, or one of these two.
const uint kPatchIsSplit = 1u << 31;  // the other bits give the first of its four quarters
const uint kDarkPatch = kPatchIsSplit - 1u;
const uint kMaxPatchDepth = 12;

// Joining a triangle's midpoints leaves a quarter at each corner, and a fourth that is turned over.
INTEROP_FUNCTION vec2 cornerOfQuarter(uint quarter) {
    return 0.5f * vec2(quarter & 1u, quarter >> 1 & 1u);
}

INTEROP_FUNCTION float scaleOfQuarter(uint quarter) {
    return quarter == 3u ? -0.5f : 0.5f;
}

INTEROP_ARRAY(CumulativeArray, CumulativeSlot, 4)
INTEROP_ARRAY(PunctualLightArray, PunctualLight, 16)
INTEROP_ARRAY(LightNodeArray, LightNode, 16)
INTEROP_ARRAY(ShapeNodeArray, ShapeNode, 8)
INTEROP_ARRAY(PatchArray, EmitterPatch, 16)

struct Lights {
    // Copies of the emitting triangles, in world space and with no BVH. A copy's `slot` is its
    // material, and its `slack` is how far rounding may put the instanced triangle from it.
    Geometry emitters;
    LightNodeArray nodes;
    PatchArray patches;   // the tree's leaves
    UintArray quadtrees;  // node i is emitter i's root
    PunctualLightArray punctual;
    PunctualLightArray suns;
    ShapeNodeArray shapes;
    uint leafCount;
    uint sunCount;
};
INTEROP_SIZE(Lights, 128)

struct EnvironmentLight {
    Vec4Array texels;
    // Over cells of equal size in u and v: a table for each row, and then one that chooses the row.
    // A cell's probability includes its row's.
    CumulativeArray table;
    uvec2 size;
    uvec2 cells;
    vec3 scale;  // of the texels; without a map, the radiance itself
    float rotationTurns;
};
INTEROP_SIZE(EnvironmentLight, 48)

// A flat mirror that the sun may shine on. Each of the first three is dotted with a point and 1.
struct SunMirror {
    vec4 across;  // these two are within ±1 in the beam that it reflects
    vec4 along;
    vec4 height;       // above its plane, along the beam
    vec3 toSunsImage;  // of unit length
    float radius;      // of that image, as a distance between unit vectors
};
INTEROP_SIZE(SunMirror, 64)

const uint kMaxSunMirrors = 4;

struct SunMirrors {
    SunMirror largest[kMaxSunMirrors];
    uint count;
    uint padding;
};
INTEROP_SIZE(SunMirrors, 264)

INTEROP_END

#endif
