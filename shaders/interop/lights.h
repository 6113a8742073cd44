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

INTEROP_ARRAY(AliasArray, AliasSlot, 4)

struct Emitters {
    UintArray triangles;
    AliasArray table;
    uint count;
    uint padding;
};
INTEROP_SIZE(Emitters, 24)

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
