#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each branch of one level its children and their slots, and lists the next level.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { CollapseArguments arguments; };
    // clang-format on

#include "build/plan.glsl"
#include "pool/scan.glsl"

uint children[kSlots];

// A node that may take several slots waits in the first of them, until it is split or stays whole.
void cutBelow(uint top, uint level) {
    // The cheapest cut may descend a single binary level. Where the depth left could not afford
    // that, an even cut descends three.
    bool evenly = heightOf(planOf(top)) > 1u + kLevelsPerWideNode * (kMaxBvhDepth - 1u - level);
    children[0] = top;
    uint starts = 1u | 1u << kSlots;  // a bit for each slot that holds a node, and one for the end
    uint slot = 0u;
    for (uint turn = 0u; turn < 2u * kSlots && slot < kSlots; ++turn) {
        uint node = children[slot];
        uint slots = uint(findLSB(starts >> slot + 1u)) + 1u;
        uint leftSlots = evenly && !isSingle(node) ? slots / 2u : leftSlotsOf(planOf(node), slots);
        if (leftSlots == 0u) {
            slot += slots;
            continue;
        }
        children[slot] = BUILD.nodes.at[node].left;
        children[slot + leftSlots] = BUILD.nodes.at[node].right;
        starts |= 1u << slot + leftSlots;
    }
}

bool holdsBranch(uint slot) {
    return children[slot] != kNoNode && isBranch(planOf(children[slot]));
}

vec3 towards(uint slot) {
    return vec3(slot & 1u, slot >> 1 & 1u, slot >> 2);
}

// Swaps children while that moves branches further along their slots' diagonals. Rays test leaves
// in any order, so those count as lying in the middle.
void assignOctants() {
    vec3 offsets[kSlots];
    vec3 lo = vec3(3e38);
    vec3 hi = vec3(-3e38);
    uint branches = 0u;
    for (uint slot = 0u; slot < kSlots; ++slot) {
        if (!holdsBranch(slot)) continue;
        BinaryNode node = BUILD.nodes.at[children[slot]];
        offsets[slot] = 0.5 * (node.lo + node.hi);
        lo = min(lo, offsets[slot]);
        hi = max(hi, offsets[slot]);
        branches |= 1u << slot;
    }
    for (uint slot = 0u; slot < kSlots; ++slot) {
        offsets[slot] = (branches >> slot & 1u) != 0u ? offsets[slot] - 0.5 * (lo + hi) : vec3(0.0);
    }

    bool improved = bitCount(branches) > 1;
    for (uint pass = 0u; pass < 4u && improved; ++pass) {
        improved = false;
        for (uint a = 1u; a < kSlots; ++a) {
            for (uint b = 0u; b < a; ++b) {
                if (dot(offsets[a] - offsets[b], towards(b) - towards(a)) <= 0.0) continue;
                uint child = children[a];
                children[a] = children[b];
                children[b] = child;
                vec3 offset = offsets[a];
                offsets[a] = offsets[b];
                offsets[b] = offset;
                improved = true;
            }
        }
    }
}

// A subtree's triangles fill one stretch: those of its own leaves, then each branch's in turn.
void listBranches(uint firstChild, uint firstTriangle) {
    for (uint slot = 0u; slot < kSlots; ++slot) {
        if (children[slot] != kNoNode && !holdsBranch(slot))
            firstTriangle += planOf(children[slot]).triangles;
    }
    for (uint slot = 0u; slot < kSlots; ++slot) {
        if (!holdsBranch(slot)) continue;
        arguments.branches.at[firstChild].children[0] = children[slot];
        arguments.branches.at[firstChild++].firstTriangle = firstTriangle;
        firstTriangle += planOf(children[slot]).triangles;
    }
}

shared uint tileFirstChild;

void main() {
    uint level = BUILD.step;
    uint size = level == 0u ? 1u : PROGRESS.levelSizes[level];
    if (tileIndex() * kBuildLanes >= size) return;  // the whole workgroup
    uint start = 0u;
    for (uint above = 0u; above < level; ++above) start += PROGRESS.levelSizes[above];

    bool hasBranch = itemIndex() < size;
    uint index = start + itemIndex();
    uint branches = 0u;
    for (uint slot = 0u; slot < kSlots; ++slot) children[slot] = kNoNode;
    if (hasBranch && BUILD.leafCount != 0u) {
        cutBelow(level == 0u ? PROGRESS.root : arguments.branches.at[index].children[0], level);
        assignOctants();
        for (uint slot = 0u; slot < kSlots; ++slot) branches += uint(holdsBranch(slot));
    }

    // One claim for the whole tile keeps neighbours in space together in memory.
    Scanned inTile = workgroupScan(branches);
    if (gl_LocalInvocationIndex == 0u) {
        tileFirstChild = start + size + atomicAdd(PROGRESS.levelSizes[level + 1u], inTile.total);
        if (level == 0u) PROGRESS.levelSizes[0] = 1u;
    }
    barrier();
    if (!hasBranch) return;

    uint firstChild = tileFirstChild + inTile.before;
    uint firstTriangle = level == 0u ? 0u : arguments.branches.at[index].firstTriangle;
    arguments.branches.at[index] = Branch(children, firstChild, firstTriangle);
    listBranches(firstChild, firstTriangle);
}
