#version 460
#extension GL_GOOGLE_include_directive : require
// Ends a round of clustering. Of two clusters that chose each other, the earlier survives as their
// parent. The first stage counts the survivors, and the second packs them in their order.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ClusterArguments arguments; };
    // clang-format on

#include "build/plan.glsl"
#include "pool/scan.glsl"

CollapseCosts costsOf(uint node, BinaryNode box) {
    if (!isSingle(node)) return arguments.costs.at[node - BUILD.triangleCount];
    float cost = halfArea(box.lo, box.hi) * arguments.triangleCost;
    return CollapseCosts(float[](cost, cost, cost, cost, cost, cost, cost));
}

Cluster merge(Cluster first, Cluster second) {
    BinaryNode left = BUILD.nodes.at[first.node];
    BinaryNode right = BUILD.nodes.at[second.node];
    BinaryNode parent =
        BinaryNode(min(left.lo, right.lo), first.node, max(left.hi, right.hi), second.node);

    CollapsePlan leftPlan = planOf(first.node);
    CollapsePlan rightPlan = planOf(second.node);
    uint triangles = leftPlan.triangles + rightPlan.triangles;
    uint height = 1u + max(heightOf(leftPlan), heightOf(rightPlan));
    float area = halfArea(parent.lo, parent.hi);
    CollapseCosts costs;
    uint choices = choose(costsOf(first.node, left), costsOf(second.node, right), area,
                          area * float(triangles) * arguments.triangleCost, triangles, costs);

    // Each leaf but the very first stops being a cluster's first once, so no allocator is needed.
    uint inner = second.firstLeaf - 1u;
    BUILD.nodes.at[BUILD.triangleCount + inner] = parent;
    BUILD.plans.at[inner] = CollapsePlan(triangles, choices | height << kHeightShift);
    arguments.costs.at[inner] = costs;
    atomicMax(PROGRESS.height, height);
    return Cluster(BUILD.triangleCount + inner, first.firstLeaf);
}

// The survivors of earlier tiles. The whole workgroup must call it together.
uint survivorsBefore(uint tile) {
    uint group = tile / kTilesPerGroup;
    uint sum = 0u;
    for (uint i = gl_LocalInvocationIndex; i < group; i += kBuildLanes) {
        sum += arguments.groupSums.at[i];
    }
    for (uint i = group * kTilesPerGroup + gl_LocalInvocationIndex; i < tile; i += kBuildLanes) {
        sum += arguments.tileSums.at[i];
    }
    return workgroupScan(sum).total;
}

void main() {
    uint count = PROGRESS.clusters[arguments.round & 1u];
    uint tile = tileIndex();
    if (tile * kBuildLanes >= count) return;  // the whole workgroup

    uint item = itemIndex();
    uint partner = item;
    if (item < count) {
        uint chosen = arguments.partners.at[item];
        if (arguments.partners.at[chosen] == item) partner = chosen;
    }
    bool survives = item < count && partner >= item;
    Scanned inTile = workgroupScan(uint(survives));
    if (BUILD.step == kStageCount) {
        if (gl_LocalInvocationIndex != 0u) return;
        arguments.tileSums.at[tile] = inTile.total;
        atomicAdd(arguments.groupSums.at[tile / kTilesPerGroup], inTile.total);
        return;
    }

    uint place = survivorsBefore(tile) + inTile.before;
    if (item == count - 1u) PROGRESS.clusters[~arguments.round & 1u] = place + uint(survives);
    if (!survives) return;
    Cluster cluster = arguments.clusters.at[item];
    if (partner != item) cluster = merge(cluster, arguments.clusters.at[partner]);
    arguments.survivors.at[place] = cluster;
    if (item == 0u) PROGRESS.root = cluster.node;
}
