#version 460
#extension GL_GOOGLE_include_directive : require
// Compresses each branch to a wide node, and moves its leaves' triangles to their places.

#include "interop/build.h"

// clang-format off
layout(push_constant, scalar) uniform Arguments { CollapseArguments arguments; };
    // clang-format on

#include "build/plan.glsl"
#include "build/quantise.glsl"

SlotBoxes boxesOf(uint branch) {
    SlotBoxes boxes;
    for (uint slot = 0u; slot < kSlots; ++slot) {
        uint child = arguments.branches.at[branch].children[slot];
        boxes.lo[slot] = child == kNoNode ? kEmptyLo : BUILD.nodes.at[child].lo;
        boxes.hi[slot] = child == kNoNode ? -kEmptyLo : BUILD.nodes.at[child].hi;
    }
    return boxes;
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
    WideNode node;
    quantise(boxesOf(index), node);
    node.firstChild = arguments.branches.at[index].firstChild;
    node.firstTriangle = arguments.branches.at[index].firstTriangle;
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
    arguments.builtNodes.at[index] = node;
}
