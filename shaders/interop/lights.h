#ifndef RAYPOOL_INTEROP_LIGHTS_H
#define RAYPOOL_INTEROP_LIGHTS_H

#include "interop/geometry.h"

INTEROP_BEGIN

// One slot of an alias table (Walker 1977), which draws from any list of chances in constant time.
struct AliasSlot {
    float keepChance;   // in [0, 1]; otherwise take `fallback`
    uint fallback;      // index of another slot in the same table
    float probability;  // overall chance that the table yields this slot
};
INTEROP_SIZE(AliasSlot, 12)

// A light with no size. A point lamp is a spot whose cone takes in everything.
struct Lamp {
    vec3 position;
    float inverseRange;
    vec3 direction;   // that the light travels
    float coneScale;  // the cone's falloff is the square of clamp(cosine * coneScale + coneOffset)
    vec3 intensity;
    float coneOffset;
};
INTEROP_SIZE(Lamp, 48)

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
const uint kLeafIsLamp = 1u << 31;

INTEROP_ARRAY(AliasArray, AliasSlot, 4)
INTEROP_ARRAY(LampArray, Lamp, 16)
INTEROP_ARRAY(LightNodeArray, LightNode, 16)

struct Lights {
    LightNodeArray nodes;
    UintArray leaves;  // a triangle's index, or a lamp's with kLeafIsLamp
    LampArray lamps;
    LampArray suns;
    uint leafCount;
    uint sunCount;
};
INTEROP_SIZE(Lights, 40)

struct Sky {
    Vec3Array texels;
    AliasArray table;  // over cells of equal size in u and v
    uvec2 size;
    uvec2 cells;
    vec3 scale;  // of the texels; without a map, the radiance itself
    float rotationTurns;
};
INTEROP_SIZE(Sky, 48)

INTEROP_END

#endif
