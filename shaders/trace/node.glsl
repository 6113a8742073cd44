// Tests a ray against the eight boxes of a wide node.
#ifndef RAYPOOL_TRACE_NODE_GLSL
#define RAYPOOL_TRACE_NODE_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "interop/loads.glsl"

const uint kInnerSlots = 0xff000000u;  // of WideNode::contents

// base + step * each byte of `word`. A GPU converts a byte in one instruction, but on a slow unit.
// So the second byte stays in its place, which takes another unit, and its step is scaled instead.
// That is exact. Half floats and tricks with mantissas gain 1% at most.
vec4 planesOf(uint word, float step, float base) {
    vec4 bytes = vec4(word & 0xffu, word & 0xff00u, bitfieldExtract(word, 16, 8), word >> 24);
    return bytes * vec4(step, step * exp2(-8.0), step, step) + base;
}

// As five 16-byte loads. Field by field, compilers make nine.
WideNode nodeAt(NodeArray nodes, uint index) {
    uvec4 first = BVH_WORDS(nodes, nodeTexels, 5u * index);
    uvec4 second = BVH_WORDS(nodes, nodeTexels, 5u * index + 1u);
    return WideNode(uintBitsToFloat(first.xyz), first.w, second.x, uintBitsToFloat(second.y),
                    second.z, second.w, BVH_WORDS(nodes, nodeTexels, 5u * index + 2u),
                    BVH_WORDS(nodes, nodeTexels, 5u * index + 3u),
                    BVH_WORDS(nodes, nodeTexels, 5u * index + 4u));
}

// An axis's two words of planes that the ray reaches first, and then the other two.
uvec4 nearThenFar(uvec4 planes, float slope) {
    return mix(planes, planes.zwxy, bvec4(slope < 0.0));
}

// Of three times, of which `z` is in [0, 1]. As integers, floats keep their order unless both are
// negative, and some GPUs take the extreme of three integers in one instruction.
ivec4 latest(vec4 x, vec4 y, vec4 z) {
    return max(max(floatBitsToInt(x), floatBitsToInt(y)), floatBitsToInt(z));
}

ivec4 earliest(vec4 x, vec4 y, vec4 z) {
    return min(min(floatBitsToInt(x), floatBitsToInt(y)), floatBitsToInt(z));
}

// The bits of node.contents whose boxes the ray enters. `slope` is the fraction of the ray's length
// that a unit step on each axis takes. In that measure the ray is [0, 1], and GPUs clamp to that
// range for free.
uint enteredSlots(WideNode node, vec3 origin, vec3 slope) {
    vec3 step = slope * vec3(uintBitsToFloat(node.stepXY & 0xffff0000u),
                             uintBitsToFloat(node.stepXY << 16), node.stepZ);
    vec3 base = (node.origin - origin) * slope;
    // Covers the rounding here and in the triangle test, and gives flat boxes a thickness.
    vec3 margin = (abs(base) + 256.0 * abs(step)) * exp2(-20.0);
    vec3 nearBase = base - margin;
    vec3 farBase = base + margin;
    uvec4 x = nearThenFar(node.planesX, slope.x);
    uvec4 y = nearThenFar(node.planesY, slope.y);
    uvec4 z = nearThenFar(node.planesZ, slope.z);

    uint entered = 0u;
    [[unroll]] for (uint word = 0u; word < 2u; ++word) {
        vec4 nearX = planesOf(x[word], step.x, nearBase.x);
        vec4 nearY = planesOf(y[word], step.y, nearBase.y);
        vec4 nearZ = planesOf(z[word], step.z, nearBase.z);
        vec4 farX = planesOf(x[2u + word], step.x, farBase.x);
        vec4 farY = planesOf(y[2u + word], step.y, farBase.y);
        vec4 farZ = planesOf(z[2u + word], step.z, farBase.z);
        bvec4 enters = lessThan(latest(nearX, nearY, clamp(nearZ, 0.0, 1.0)),
                                earliest(farX, farY, clamp(farZ, 0.0, 1.0)));
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            uint slot = 4u * word + i;
            if (enters[i]) entered |= 1u << (24u + slot) | 7u << (3u * slot);
        }
    }
    return entered & node.contents;
}

// From the top, a byte for each of z, y and x: the slots that a ray along `direction` reaches
// first.
uint slotOrderOf(vec3 direction) {
    return (direction.z < 0.0 ? 0xf0000000u : 0x0f000000u) |
           (direction.y < 0.0 ? 0x00cc0000u : 0x00330000u) |
           (direction.x < 0.0 ? 0x0000aa00u : 0x00005500u);
}

// Of the inner slots in `slots`, the bit of the one that comes first in that order.
uint firstSlot(uint slots, uint order) {
    slots &= kInnerSlots;
    [[unroll]] for (uint axis = 0u; axis < 3u; ++axis) {
        uint earlier = slots & order << 8u * axis;
        slots = earlier != 0u ? earlier : slots;
    }
    return slots;
}

#endif
