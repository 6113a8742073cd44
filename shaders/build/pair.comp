#version 460
#extension GL_GOOGLE_include_directive : require
// Begins a round of locally-ordered clustering (Meister and Bittner 2018): each cluster chooses the
// neighbour in Morton order with which it would make the smallest box.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ClusterArguments arguments; };
    // clang-format on

#include "build/binary_bvh.glsl"

const uint kRadius = 16u;
const uint kWindow = kBuildLanes + 2u * kRadius;

shared vec3 windowLo[kWindow];
shared vec3 windowHi[kWindow];

// Pairing next neighbours halves the count each round, so it can always finish in the height left.
bool mustHurry(uint count) {
    uint halvings = uint(findMSB(count - 1u) + 1);
    return PROGRESS.height + halvings >= kMaxClusterHeight || arguments.round >= kPatientRounds;
}

// Nearly equal areas count as equal, and then the least `item ^ other` wins. That is the same seen
// from both sides, so some pair always agrees, and a run of like triangles halves in one round.
uint bestPartner(uint item, uint count) {
    uint own = gl_LocalInvocationIndex + kRadius;
    vec3 lo = windowLo[own];
    vec3 hi = windowHi[own];
    uint best = item;
    uint least = ~0u;
    for (uint place = own - kRadius; place <= own + kRadius; ++place) {
        uint other = item + place - own;
        if (other >= count || other == item) continue;
        float exact = halfArea(min(lo, windowLo[place]), max(hi, windowHi[place]));
        uint area = floatBitsToUint(abs(exact)) >> 16;
        if (area < least || area == least && (item ^ other) < (item ^ best)) {
            least = area;
            best = other;
        }
    }
    return best;
}

void main() {
    uint count = PROGRESS.clusters[arguments.round & 1u];
    uint first = tileIndex() * kBuildLanes;
    if (first >= count) return;  // the whole workgroup

    for (uint place = gl_LocalInvocationIndex; place < kWindow; place += kBuildLanes) {
        uint other = first + place - kRadius;  // wraps below 0
        if (other >= count) continue;
        BinaryNode node = BUILD.nodes.at[arguments.clusters.at[other].node];
        windowLo[place] = node.lo;
        windowHi[place] = node.hi;
    }
    barrier();

    uint item = itemIndex();
    if (item >= count) return;
    if (item % (kBuildLanes * kTilesPerGroup) == 0u)
        arguments.groupSums.at[tileIndex() / kTilesPerGroup] = 0u;
    arguments.partners.at[item] =
        mustHurry(count) ? min(item ^ 1u, count - 1u) : bestPartner(item, count);
}
