// Moves points of the unit square to where a cell's light was found (Müller, Gross and Novák 2017).
// Nearby points stay nearby, so stratified samples stay stratified.
#ifndef RAYPOOL_GUIDING_WARP_GLSL
#define RAYPOOL_GUIDING_WARP_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "interop/guiding.h"
#include "math/scalars.glsl"

// A node holds the chance of its left half, and then in each half that of the lower quarter. None
// can be 0 or 1. `quarters` are weights, of the lower left, upper left, lower and upper right.
uint packWarpNode(vec4 quarters) {
    vec2 halves = quarters.xz + quarters.yw;
    vec3 chances = vec3(halves.x / (halves.x + halves.y), quarters.xz / halves);
    uvec3 steps = min(uvec3(chances * 1024.0), 1023u);
    return steps.x | steps.y << 10 | steps.z << 20;
}

float chanceInNode(uint node, int place) {
    return (float(bitfieldExtract(node, 10 * place, 10)) + 0.5) / 1024.0;
}

struct Warped {
    vec2 point;
    float density;
    uint bin;
};

// Takes `u` into one of two halves, and stretches it to be used again. Returns 1 for the second.
uint chooseHalf(inout float u, inout float density, float chance, bool moves) {
    float border = moves ? chance : 0.5;
    bool isSecond = u >= border;
    u = min(isSecond ? (u - border) / (1.0 - border) : u / border, kBelowOne);
    density *= 2.0 * (isSecond ? 1.0 - chance : chance);
    return uint(isSecond);
}

// Unless it `moves` the point, it only finds the density there.
Warped warp(GuidingCellArray cells, uint cell, uint which, vec2 u, bool moves) {
    uint index = 0u;
    uvec2 corner = uvec2(0u);
    float density = 1.0;
    [[unroll]] for (uint depth = 0u; depth < kWarpDepth; ++depth) {
        uint node = cells.at[cell].warps[which * kWarpNodes + index];
        uint right = chooseHalf(u.x, density, chanceInNode(node, 0), moves);
        uint upper = chooseHalf(u.y, density, chanceInNode(node, 1 + int(right)), moves);
        corner = 2u * corner + uvec2(right, upper);
        index = 4u * index + 1u + 2u * right + upper;
    }
    vec2 point = min((vec2(corner) + u) / float(1u << kWarpDepth), kBelowOne);
    return Warped(point, density, index - kWarpNodes);
}

#endif
