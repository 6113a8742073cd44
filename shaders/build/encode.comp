#version 460
#extension GL_GOOGLE_include_directive : require
// Compresses each branch to a wide node. Then a lane for each slot moves a leaf's triangles to
// their places.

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

void encodeNode(uint index) {
    WideNode node;
    quantise(boxesOf(index), node);
    node.firstChild = arguments.branches.at[index].firstChild;
    node.firstTriangle = arguments.branches.at[index].firstTriangle;
    node.contents = 0u;
    for (uint slot = 0u; slot < kSlots; ++slot) {
        uint child = arguments.branches.at[index].children[slot];
        if (child == kNoNode) continue;
        CollapsePlan plan = planOf(child);
        node.contents |= isBranch(plan) ? 1u << kSlots * kMaxLeafTriangles + slot
                                        : (1u << plan.triangles) - 1u << slot * kMaxLeafTriangles;
    }
    arguments.builtNodes.at[index] = node;
}

void fillSlot(uint index, uint slot) {
    uint contents = arguments.builtNodes.at[index].contents;
    uint shift = slot * kMaxLeafTriangles;
    uint before = uint(bitCount(contents & (1u << shift) - 1u));
    moveTriangles(arguments.branches.at[index].children[slot],
                  uint(bitCount(contents >> shift & (1u << kMaxLeafTriangles) - 1u)),
                  arguments.branches.at[index].firstTriangle + before);
}

void main() {
    uint item = itemIndex();
    if (item >= BUILD.items) return;
    if (BUILD.step == kStageNodes) {
        encodeNode(item);
    } else {
        fillSlot(item / kSlots, item % kSlots);
    }
}
