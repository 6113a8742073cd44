// The choices that give the wide BVH its least surface area cost (Ylitie, Karras and Laine 2017,
// section 3.1). They depend only on a node's children, so they are made from the leaves up.
#ifndef RAYPOOL_BUILD_PLAN_GLSL
#define RAYPOOL_BUILD_PLAN_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "build/binary_bvh.glsl"

// CollapsePlan::choices has three bits for each number of slots from 1 to 8: how many of them the
// left child gets, or 0 to keep the node whole. Then comes this bit, and then the node's height.
const uint kStaysABranch = 1u << 24;
const int kHeightShift = 25;

CollapsePlan planOf(uint node) {
    if (isSingle(node)) return CollapsePlan(1u, 0u);
    return BUILD.plans.at[node - BUILD.leafCount];
}

uint leftSlotsOf(CollapsePlan plan, uint slots) {
    return plan.choices >> 3u * (slots - 1u) & 7u;
}

uint heightOf(CollapsePlan plan) {
    return plan.choices >> kHeightShift;
}

// Kept whole, it is an inner node of the wide BVH and not a leaf.
bool isBranch(CollapsePlan plan) {
    return (plan.choices & kStaysABranch) != 0u;
}

// Returns the choices but for the height. `asLeaf` counts only if the node has few triangles.
uint choose(CollapseCosts left, CollapseCosts right, float area, float asLeaf, uint triangles,
            out CollapseCosts costs) {
    float split[kSlots];
    uint shares[kSlots];
    [[unroll]] for (uint slots = 2u; slots <= kSlots; ++slots) {
        split[slots - 1u] = left.of[0] + right.of[slots - 2u];
        shares[slots - 1u] = 1u;
        [[unroll]] for (uint share = 2u; share < slots; ++share) {
            float cost = left.of[share - 1u] + right.of[slots - share - 1u];
            // Of equals, the most even keeps the BVH low.
            bool wins = 2u * share <= slots ? cost <= split[slots - 1u] : cost < split[slots - 1u];
            shares[slots - 1u] = wins ? share : shares[slots - 1u];
            split[slots - 1u] = min(split[slots - 1u], cost);
        }
    }

    float asBranch = area + split[kSlots - 1u];
    bool isLeaf = triangles <= kMaxLeafTriangles && asLeaf <= asBranch;
    float whole = isLeaf ? asLeaf : asBranch;
    uint choices = shares[kSlots - 1u] << 3u * (kSlots - 1u) | (isLeaf ? 0u : kStaysABranch);
    costs.of[0] = whole;
    [[unroll]] for (uint i = 1u; i < kSlots - 1u; ++i) {
        costs.of[i] = min(whole, split[i]);
        if (split[i] <= whole) choices |= shares[i] << 3u * i;
    }
    return choices;
}

#endif
