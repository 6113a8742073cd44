#version 460
#extension GL_GOOGLE_include_directive : require
// Compresses each branch to a wide node, and moves its leaves' triangles to their places.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { CollapseArguments arguments; };
    // clang-format on

#include "build/plan.glsl"
#include "build/quantise.glsl"

WideNode quantise(uint index) {
    vec3 lo = vec3(BUILD.triangleCount == 0u ? 0.0 : 3e38);
    vec3 hi = -lo;
    for (uint slot = 0u; slot < kSlots; ++slot) {
        uint child = arguments.branches.at[index].children[slot];
        if (child == kNoNode) continue;
        lo = min(lo, BUILD.nodes.at[child].lo);
        hi = max(hi, BUILD.nodes.at[child].hi);
    }
    vec3 step = gridStep(lo, hi);

    uvec3 words[4] = {uvec3(0u), uvec3(0u), uvec3(0u), uvec3(0u)};
    for (uint slot = 0u; slot < kSlots; ++slot) {
        uint child = arguments.branches.at[index].children[slot];
        // An empty slot is turned inside out, so that hardly any ray passes its box test.
        uvec3 below = uvec3(kLastPlane);
        uvec3 above = uvec3(0u);
        if (child != kNoNode) {
            below = planeBelow(lo, step, BUILD.nodes.at[child].lo);
            above = planeAbove(lo, step, BUILD.nodes.at[child].hi);
        }
        words[slot / 4u] |= below << 8u * (slot % 4u);
        words[2u + slot / 4u] |= above << 8u * (slot % 4u);
    }

    WideNode node;
    node.origin = lo;
    node.stepXY = floatBitsToUint(step.x) | floatBitsToUint(step.y) >> 16;
    node.stepZ = step.z;
    node.planesX = uvec4(words[0].x, words[1].x, words[2].x, words[3].x);
    node.planesY = uvec4(words[0].y, words[1].y, words[2].y, words[3].y);
    node.planesZ = uvec4(words[0].z, words[1].z, words[2].z, words[3].z);
    return node;
}

// Of a node with at most three triangles, one child is a single triangle.
void moveTriangles(uint node, uint count, uint place) {
    for (uint k = 0u; k < min(count, kMaxLeafTriangles); ++k) {
        uint single = node;
        if (!isSingle(node)) {
            BinaryNode parent = BUILD.nodes.at[node];
            single = min(parent.left, parent.right);
            node = max(parent.left, parent.right);
        }
        uint source = BUILD.nodes.at[single].left;
        arguments.builtTriangles.at[place + k] = arguments.triangles.at[source];
        arguments.builtVertices.at[place + k] = arguments.vertices.at[source];
    }
}

void main() {
    uint index = itemIndex();
    if (index >= arguments.branchCount) return;
    WideNode node = quantise(index);
    node.firstChild = arguments.nodeOffset + arguments.branches.at[index].firstChild;
    node.firstTriangle = arguments.firstTriangle + arguments.branches.at[index].firstTriangle;
    node.contents = 0u;

    uint place = node.firstTriangle;
    for (uint slot = 0u; slot < kSlots; ++slot) {
        uint child = arguments.branches.at[index].children[slot];
        if (child == kNoNode) continue;
        CollapsePlan plan = planOf(child);
        if (isBranch(plan)) {
            node.contents |= 1u << kSlots * kMaxLeafTriangles + slot;
            continue;
        }
        node.contents |= (1u << plan.triangles) - 1u << slot * kMaxLeafTriangles;
        moveTriangles(child, plan.triangles, place);
        place += plan.triangles;
    }
    arguments.builtNodes.at[index == 0u ? 0u : arguments.nodeOffset + index] = node;
}
