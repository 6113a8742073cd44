#version 460
#extension GL_GOOGLE_include_directive : require
// Begins a round of locally-ordered clustering (Meister and Bittner 2018): each cluster chooses the
// neighbour in Morton order with which it would make the smallest box. Two that choose each other
// are partners. A tile also works out the choices next to it, so it can count its survivors at
// once.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ClusterArguments arguments; };
    // clang-format on

#include "build/tile_sums.glsl"

const uint kRadius = 16u;
const uint kChoosers = kBuildLanes + 2u * kRadius;
const uint kWindow = kChoosers + 2u * kRadius;

shared vec3 windowLo[kWindow];
shared vec3 windowHi[kWindow];
shared uint choices[kChoosers];
shared uint survivors;

// Pairing next neighbours halves the count each round, so it can always finish in the height left.
bool mustHurry(uint count) {
    uint halvings = uint(findMSB(count - 1u) + 1);
    return PROGRESS.height + halvings >= kMaxClusterHeight || BUILD.step >= kPatientRounds;
}

// Nearly equal areas count as equal, and then the least `item ^ other` wins. That is the same seen
// from both sides, so some pair always agrees, and a run of like triangles halves in one round.
// `own` is the place of `item` in the window.
uint bestPartner(uint item, uint own, uint count) {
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
    uint count = PROGRESS.clusters[BUILD.step & 1u];
    uint first = tileIndex() * kBuildLanes;
    if (first >= count) return;  // the whole workgroup

    uint lane = gl_LocalInvocationIndex;
    if (lane == 0u) survivors = 0u;
    for (uint place = lane; place < kWindow; place += kBuildLanes) {
        uint other = first + place - 2u * kRadius;  // wraps below 0
        if (other >= count) continue;
        BinaryNode node = BUILD.nodes.at[arguments.clusters.at[other].node];
        windowLo[place] = node.lo;
        windowHi[place] = node.hi;
    }
    barrier();

    for (uint place = lane; place < kChoosers; place += kBuildLanes) {
        uint chooser = first + place - kRadius;
        if (chooser >= count) continue;
        choices[place] = mustHurry(count) ? min(chooser ^ 1u, count - 1u)
                                          : bestPartner(chooser, place + kRadius, count);
    }
    barrier();

    uint item = itemIndex();
    if (item < count) {
        uint chosen = choices[lane + kRadius];
        uint partner = choices[chosen + kRadius - first] == item ? chosen : item;
        arguments.partners.at[item] = partner;
        if (partner >= item) atomicAdd(survivors, 1u);
    }
    barrier();
    recordTileSum(survivors, BUILD.step & 1u);
}
