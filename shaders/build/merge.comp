#version 460
#extension GL_GOOGLE_include_directive : require
// Ends a round of clustering. Of two partners, the earlier survives as their parent. The survivors
// are packed in their order.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { ClusterArguments arguments; };
    // clang-format on

#include "build/tile_sums.glsl"

Cluster merge(Cluster first, Cluster second) {
    BinaryNode left = BUILD.nodes.at[first.node];
    BinaryNode right = BUILD.nodes.at[second.node];
    // Each leaf but the very first stops being a cluster's first once, so no allocator is needed.
    uint inner = second.firstLeaf - 1u;
    uint node = BUILD.leafCount + inner;
    BUILD.nodes.at[node] =
        BinaryNode(min(left.lo, right.lo), first.node, max(left.hi, right.hi), second.node);
    BUILD.plans.at[inner] = CollapsePlan(0u, 0u);
    BUILD.parents.at[first.node] = node;
    BUILD.parents.at[second.node] = node;
    uint height = 1u + max(first.height, second.height);
    if (height > PROGRESS.height) atomicMax(PROGRESS.height, height);
    return Cluster(node, first.firstLeaf, height);
}

void main() {
    uint parity = BUILD.step & 1u;
    uint count = PROGRESS.clusters[parity];
    if (tileIndex() * kBuildLanes >= count) return;  // the whole workgroup
    clearGroupSum(1u - parity);

    uint item = itemIndex();
    uint partner = arguments.partners.at[min(item, count - 1u)];
    bool survives = item < count && partner >= item;
    uint place = sumOfEarlierTiles(parity) + workgroupScan(uint(survives)).before;
    if (item == count - 1u) PROGRESS.clusters[1u - parity] = place + uint(survives);
    if (!survives) return;
    Cluster cluster = arguments.clusters.at[item];
    if (partner != item) cluster = merge(cluster, arguments.clusters.at[partner]);
    arguments.survivors.at[place] = cluster;
    if (item == 0u) PROGRESS.root = cluster.node;
}
