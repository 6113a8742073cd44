#version 460
#extension GL_GOOGLE_include_directive : require
// Fits the boxes of the nodes of one height, its step, and plans their cheapest collapse. The
// second child of a node to be planned lists that node for the next dispatch.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { CostArguments arguments; };
    // clang-format on

#include "build/plan.glsl"

CollapseCosts costsOf(uint node, BinaryNode box) {
    if (!isSingle(node)) return arguments.costs.at[node - BUILD.leafCount];
    float cost = halfArea(box) * arguments.triangleCost;
    return CollapseCosts(float[](cost, cost, cost, cost, cost, cost, cost));
}

void planNode(uint node, uint height) {
    BinaryNode parent = BUILD.nodes.at[node];
    BinaryNode left = BUILD.nodes.at[parent.left];
    BinaryNode right = BUILD.nodes.at[parent.right];
    parent.lo = min(left.lo, right.lo);
    parent.hi = max(left.hi, right.hi);

    uint triangles = planOf(parent.left).triangles + planOf(parent.right).triangles;
    float area = halfArea(parent);
    CollapseCosts costs;
    uint choices = choose(costsOf(parent.left, left), costsOf(parent.right, right), area,
                          area * float(triangles) * arguments.triangleCost, triangles, costs);
    BUILD.nodes.at[node] = parent;
    BUILD.plans.at[node - BUILD.leafCount] =
        CollapsePlan(triangles, choices | height << kHeightShift);
    arguments.costs.at[node - BUILD.leafCount] = costs;
}

void main() {
    uint height = BUILD.step;
    uint node = itemIndex();
    if (node >= (height == 0u ? BUILD.leafCount : PROGRESS.nodesOfHeight[height])) return;
    if (height > 0u) {
        node = arguments.ready.at[node];
        planNode(node, height);
    }
    if (node == PROGRESS.root) {
        PROGRESS.isPlanned = 1u;
        return;
    }
    uint parent = BUILD.parents.at[node];
    if (atomicAdd(BUILD.plans.at[parent - BUILD.leafCount].triangles, 1u) == 1u)
        arguments.readyNext.at[atomicAdd(PROGRESS.nodesOfHeight[height + 1u], 1u)] = parent;
}
