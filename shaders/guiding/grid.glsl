// Finds the cell of a point. Cells are cubes that grow with the distance from the eye, in four
// sizes, and a point has the finest in which the pilot met enough vertices. Two that share a slot
// of the table simply count as one.
#ifndef RAYPOOL_GUIDING_GRID_GLSL
#define RAYPOOL_GUIDING_GRID_GLSL

#include "interop/guiding.h"
#include "math/random.glsl"

// Surfaces share a cell only if they face the same one of 26 ways.
ivec3 sideOf(vec3 normal) {
    return ivec3(round(1.3 * normal));
}

uint keyOfSide(ivec3 side) {
    return uint(side.x + 3 * side.y + 9 * side.z + 13);
}

// The point's slot at each level.
uvec4 slotsOf(Guiding guiding, vec3 position, uint sideKey) {
    float size = guiding.cellSize + guiding.cellSlope * length(position - guiding.eye);
    uint exponent = clamp(floatBitsToUint(size) >> 23, 1u, 253u);
    // The shift keeps floors and walls off the cells' faces.
    ivec3 cube = ivec3(floor(position * uintBitsToFloat((254u - exponent) << 23) + 0.37));
    const ivec4 kCoarseness = ivec4(0, 1, 2, 4);
    uvec4 keys = uvec4(cube.xxxx >> kCoarseness) * 73856093u +
                 uvec4(cube.yyyy >> kCoarseness) * 19349663u +
                 uvec4(cube.zzzz >> kCoarseness) * 83492791u + (32u * exponent + sideKey);
    return uvec4(hash(keys.x), hash(keys.y), hash(keys.z), hash(keys.w)) % kGridSlots +
           kGridSlots * uvec4(0u, 1u, 2u, 3u);
}

uint cellAt(Guiding guiding, uvec4 slots) {
    uvec4 cells = uvec4(guiding.grid.at[slots.x], guiding.grid.at[slots.y],
                        guiding.grid.at[slots.z], guiding.grid.at[slots.w]);
    return cells.x != 0u ? cells.x : cells.y != 0u ? cells.y : cells.z != 0u ? cells.z : cells.w;
}

#endif
