#ifndef RAYPOOL_INTEROP_WIDE_NODE_H
#define RAYPOOL_INTEROP_WIDE_NODE_H

#include "interop/types.h"

INTEROP_BEGIN

const uint kMaxBvhDepth = 32;
const uint kMaxLeafTriangles = 3;

// A compressed 8-wide node, after Ylitie, Karras and Laine (2017). Each of its 8 slots is empty,
// an inner node, or a leaf of 1 to 3 triangles. Bits 0, 1 and 2 of a slot's number say that it
// lies towards +x, +y and +z, so the signs of a ray's direction order the slots with no sorting.
struct WideNode {
    vec3 origin;
    uint firstChild;  // the inner children are consecutive nodes, in slot order

    // The grid's step on each axis, all above zero. Those of x and y are the top halves of floats,
    // kept in this word's high and low half.
    uint stepXY;
    float stepZ;
    uint firstTriangle;  // the leaves' triangles are consecutive, in the order of their bits below
    // Bit 24 + s: slot s is an inner node. Bit 3s + k: slot s is a leaf with more than k triangles.
    // Fixed places let a box test OR in a constant, where the paper decodes a byte for each slot.
    uint contents;

    // Words 0 and 1 hold the slots' low planes and words 2 and 3 the high ones, a byte each, slot
    // 0 in the lowest. In exact arithmetic, the planes origin + byte * step enclose the slot.
    uvec4 planesX;
    uvec4 planesY;
    uvec4 planesZ;
};
INTEROP_SIZE(WideNode, 80)

INTEROP_END

#endif
