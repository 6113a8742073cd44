#ifndef RAYPOOL_SHADE_ALIAS_GLSL
#define RAYPOOL_SHADE_ALIAS_GLSL

#include "interop/lights.h"
#include "math/random.glsl"

// The slot is found in integers, since a float's 24 bits would favour some slots of a large table.
uint sampleAlias(AliasArray table, uint size, uvec2 bits) {
    uint index;
    uint remainder;
    umulExtended(bits.x, size, index, remainder);
    AliasSlot slot = table.at[index];
    return unitFloat(bits.y) < slot.keepChance ? index : slot.fallback;
}

#endif
