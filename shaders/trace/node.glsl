// Tests a ray against the eight boxes of a wide node.
#ifndef RAYPOOL_TRACE_NODE_GLSL
#define RAYPOOL_TRACE_NODE_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "interop/bindings.glsl"
#include "math/scalars.glsl"

const uint kInnerSlots = 0xff000000u;  // of WideNode::contents

float byteBias(uint axis) {
    uint mode = kT0 >> (4 * axis) & 15u;
    return mode == 1u ? 1024.0 : mode == 2u ? 32768.0 : 0.0;
}

vec4 bytesOf(uint word, uint axis) {
    uint mode = kT0 >> (4 * axis) & 15u;
    if (mode == 1u) {
        vec2 even = unpackHalf2x16(word & 0x00ff00ffu | 0x64006400u);
        vec2 odd = unpackHalf2x16(word >> 8 & 0x00ff00ffu | 0x64006400u);
        return vec4(even.x, odd.x, even.y, odd.y);
    }
    if (mode == 2u) {
        return uintBitsToFloat(uvec4(word << 8, word, word >> 8, word >> 16) & 0xff00u | 0x47000000u);
    }
    if (mode == 3u) {
        vec2 even = unpackHalf2x16(word & 0x00ff00ffu);
        vec2 odd = unpackHalf2x16(word >> 8 & 0x00ff00ffu);
        return vec4(even.x, odd.x, even.y, odd.y);
    }
    return vec4(bitfieldExtract(word, 0, 8), bitfieldExtract(word, 8, 8), bitfieldExtract(word, 16, 8), bitfieldExtract(word, 24, 8));
}

// The bits of node.contents whose boxes the ray enters. `slope` is the fraction of the ray's length
// that a unit step on each axis takes. In that measure the ray is [0, 1], and GPUs clamp to that
// range for free.
uint enteredSlots(WideNode node, vec3 origin, vec3 slope) {
    vec3 step = slope * vec3(uintBitsToFloat(node.stepXY & 0xffff0000u),
                             uintBitsToFloat(node.stepXY << 16), node.stepZ);
    vec3 base = (node.origin - origin) * slope;
    vec3 bias = vec3(byteBias(0), byteBias(1), byteBias(2));
    // Covers the rounding here and in the triangle test, and gives flat boxes a thickness.
    vec3 margin = (abs(base) + (256.0 + 0.25 * bias) * abs(step)) * exp2(-20.0);
    if (kT0 != 0u) base -= bias * step;
    if ((kT0 & 15u) == 3u) step.x *= 16777216.0;
    if ((kT0 >> 4 & 15u) == 3u) step.y *= 16777216.0;
    if ((kT0 >> 8 & 15u) == 3u) step.z *= 16777216.0;
    vec3 nearBase = base - margin;
    vec3 farBase = base + margin;
    uvec4 x = slope.x < 0.0 ? node.planesX.zwxy : node.planesX;
    uvec4 y = slope.y < 0.0 ? node.planesY.zwxy : node.planesY;
    uvec4 z = slope.z < 0.0 ? node.planesZ.zwxy : node.planesZ;

    uint entered = 0u;
    [[unroll]] for (uint word = 0u; word < 2u; ++word) {
        vec4 nearX = bytesOf(x[word], 0) * step.x + nearBase.x;
        vec4 nearY = bytesOf(y[word], 1) * step.y + nearBase.y;
        vec4 nearZ = bytesOf(z[word], 2) * step.z + nearBase.z;
        vec4 farX = bytesOf(x[2u + word], 0) * step.x + farBase.x;
        vec4 farY = bytesOf(y[2u + word], 1) * step.y + farBase.y;
        vec4 farZ = bytesOf(z[2u + word], 2) * step.z + farBase.z;
        bvec4 enters;
        if (kT1 == 0u) {
            enters = lessThan(max(max(nearX, nearY), clamp(nearZ, 0.0, 1.0)), min(min(farX, farY), clamp(farZ, 0.0, 1.0)));
        } else {
            enters = lessThan(max(max(floatBitsToInt(nearX), floatBitsToInt(nearY)), floatBitsToInt(clamp(nearZ, 0.0, 1.0))), min(min(floatBitsToInt(farX), floatBitsToInt(farY)), floatBitsToInt(clamp(farZ, 0.0, 1.0))));
        }
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            uint slot = 4u * word + i;
            if (enters[i]) entered |= 1u << (24u + slot) | 7u << (3u * slot);
        }
    }
    return entered & node.contents;
}

// Of the inner slots in `slots`, the bit of the one that the ray is likely to reach first.
uint nearestSlot(uint slots, vec3 slope) {
    uint nearer = slots & (slope.z < 0.0 ? 0xf0000000u : 0x0f000000u);
    slots = nearer != 0u ? nearer : slots;
    nearer = slots & (slope.y < 0.0 ? 0xcc000000u : 0x33000000u);
    slots = nearer != 0u ? nearer : slots;
    nearer = slots & (slope.x < 0.0 ? 0xaa000000u : 0x55000000u);
    return (nearer != 0u ? nearer : slots) & kInnerSlots;
}

#endif
