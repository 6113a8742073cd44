// Finds the place where a subtree would cost least, by branch and bound from its own place upwards.
#ifndef RAYPOOL_BUILD_SEARCH_GLSL
#define RAYPOOL_BUILD_SEARCH_GLSL

#include "build/binary_bvh.glsl"

// Where all boxes overlap, the bound prunes nothing.
const uint kMostVisits = 128u;
const uint kMostWaiting = 16u;

uint siblingOf(uint node, uint parent) {
    return BUILD.nodes.at[parent].left ^ BUILD.nodes.at[parent].right ^ node;
}

// The low bits name the node, and the rest are the top of the gain.
uint nodeBitsOfClaims() {
    return (4u << findMSB(BUILD.leafCount)) - 1u;
}

// The gain is the fall in the sum of all nodes' areas. The root stays the root.
Move bestMoveOf(uint node) {
    Move best = Move(node, kNoNode, kNoNode, 0u);
    uint root = PROGRESS.root;
    uint parent = BUILD.parents.at[node];
    if (parent == root) return best;

    BinaryNode box = BUILD.nodes.at[node];
    float saved = halfArea(BUILD.nodes.at[parent]);  // below `fork`, by taking the node out
    float bestGain = 1e-4 * saved;                   // less may be only rounding
    uint fork = node;
    vec3 restLo = vec3(3e38);  // of `fork`, without the node
    vec3 restHi = vec3(-3e38);
    uint waiting[kMostWaiting];
    float savedAbove[kMostWaiting];
    uint size = 0u;
    for (uint visit = 0u; visit < kMostVisits && (size > 0u || fork != root); ++visit) {
        if (size == 0u) {
            uint below = fork;
            fork = BUILD.parents.at[below];
            if (below != node && below != parent) {
                float restArea = halfArea(restLo, restHi);
                if (saved - restArea > bestGain) {
                    bestGain = saved - restArea;
                    best = Move(node, below, fork, 0u);
                }
                saved += halfArea(BUILD.nodes.at[below]) - restArea;
            }
            uint other = siblingOf(below, fork);
            restLo = min(restLo, BUILD.nodes.at[other].lo);
            restHi = max(restHi, BUILD.nodes.at[other].hi);
            waiting[0] = other;
            savedAbove[size++] = saved;
        }
        uint target = waiting[--size];
        BinaryNode there = BUILD.nodes.at[target];
        float gain = savedAbove[size] - halfArea(min(there.lo, box.lo), max(there.hi, box.hi));
        if (gain > bestGain) {
            bestGain = gain;
            best = Move(node, target, fork, 0u);
        }
        float savedBelow = gain + halfArea(there);
        if (isSingle(target) || savedBelow - halfArea(box) <= bestGain || size + 2u > kMostWaiting)
            continue;
        waiting[size] = there.right;
        savedAbove[size++] = savedBelow;
        waiting[size] = there.left;
        savedAbove[size++] = savedBelow;
    }
    best.claim = floatBitsToUint(bestGain) << 1 & ~nodeBitsOfClaims() | node + 1u;
    return best;
}

#endif
