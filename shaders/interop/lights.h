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

// A light with no size. A point light is a spot whose cone takes in everything.
struct PunctualLight {
    vec3 position;
    float inverseRange;
    vec3 direction;   // that the light travels
    float coneScale;  // the cone's falloff is the square of clamp(cosine * coneScale + coneOffset)
    vec3 intensity;
    float coneOffset;
};
INTEROP_SIZE(PunctualLight, 48)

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
    uint leafCount;
    uint sunCount;
};
INTEROP_SIZE(Lights, 120)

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

INTEROP_END

#endif
