#include "bvh/wide_bvh.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "bvh/binary_bvh.hpp"
#include "bvh/collapse.hpp"
#include "bvh/octants.hpp"
#include "bvh/quantise.hpp"
#include "bvh/reinsertion.hpp"
#include "bvh/spatial_bvh.hpp"

namespace raypool::bvh {
namespace {

std::vector<Item> boxesOf(std::span<const Corners> triangles) {
    std::vector<Item> items(triangles.size());
    tbb::parallel_for(uint32_t{0}, static_cast<uint32_t>(items.size()), [&](uint32_t index) {
        items[index].index = index;
        for (const glm::vec3& corner : triangles[index]) items[index].bounds.grow(corner);
    });
    return items;
}

BinaryBvh buildBinary(std::span<const Corners> triangles, Effort effort) {
    if (effort == Effort::Quick) return buildBinaryBvh(boxesOf(triangles), kMaxBinaryHeight);
    LinkedBvh tree = buildSpatialBvh(triangles, boxesOf(triangles), kMaxBinaryHeight);
    reinsertSubtrees(tree, kMaxBinaryHeight);
    return flatten(tree);
}

// Writes branch `number` at `index` and appends its subtree. Siblings lie side by side and the
// groups follow depth first, so each subtree fills one stretch of the nodes and one of the
// triangles.
void layOut(const BinaryBvh& binary, const std::vector<Branch>& branches,
            const std::vector<interop::WideNode>& quantised, uint32_t number, uint32_t index,
            uint32_t depth, WideBvh& tree) {
    const Branch& branch = branches[number];
    interop::WideNode node = quantised[number];
    node.firstChild = static_cast<uint32_t>(tree.nodes.size());
    node.firstTriangle = static_cast<uint32_t>(tree.triangles.size());
    for (uint32_t slot = 0; slot < kSlots; ++slot) {
        const Child& child = branch[slot];
        if (child.inner()) {
            node.contents |= 1u << (kSlots * interop::kMaxLeafTriangles + slot);
            tree.nodes.emplace_back();
        } else if (!child.empty()) {
            for (uint32_t k = 0; k < child.node->count; ++k) {
                node.contents |= 1u << (slot * interop::kMaxLeafTriangles + k);
                tree.triangles.push_back(binary.items[child.node->first + k].index);
            }
        }
    }
    tree.nodes[index] = node;
    tree.depth = std::max(tree.depth, depth);

    uint32_t next = node.firstChild;
    for (const Child& child : branch) {
        if (child.inner())
            layOut(binary, branches, quantised, child.branch, next++, depth + 1, tree);
    }
}

}  // namespace

WideBvh buildWideBvh(std::span<const Corners> triangles, const BuildOptions& options) {
    if (triangles.empty()) return {.nodes = {quantise(Branch{})}};

    const BinaryBvh binary = buildBinary(triangles, options.effort);
    std::vector<Branch> branches = collapse(binary, options.triangleCost);
    std::vector<interop::WideNode> quantised(branches.size());
    tbb::parallel_for(size_t{0}, branches.size(), [&](size_t index) {
        branches[index] = assignOctants(branches[index]);
        quantised[index] = quantise(branches[index]);
    });

    WideBvh tree;
    tree.nodes.reserve(branches.size());
    tree.triangles.reserve(binary.items.size());
    tree.nodes.emplace_back();
    layOut(binary, branches, quantised, 0, 0, 1, tree);
    return tree;
}

}  // namespace raypool::bvh
