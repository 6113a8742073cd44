#include "bvh/binary_bvh.hpp"

#include <tbb/parallel_invoke.h>

#include <bit>
#include <cassert>
#include <span>
#include <utility>

#include "bvh/split.hpp"

namespace raypool::bvh {
namespace {

// Fills in the descendants of `node`, using at most `levels` further levels.
void buildBelow(BinaryBvh& tree, uint32_t node, uint32_t levels) {
    const BinaryNode& parent = tree.nodes[node];
    if (parent.count == 1) return;

    // A lopsided split is allowed only while halving could still finish in the levels left.
    const std::span<Item> items(&tree.items[parent.first], parent.count);
    const bool mustHalve = std::cmp_greater_equal(std::bit_width(parent.count - 1), levels);
    const Split split = mustHalve ? splitInHalf(items) : splitByArea(items);

    const uint32_t left = BinaryBvh::left(node);
    tree.nodes[left] = {split.left, parent.first, split.leftCount};
    const uint32_t right = tree.right(node);
    tree.nodes[right] = {split.right, parent.first + split.leftCount,
                         parent.count - split.leftCount};

    const auto buildLeft = [&] { buildBelow(tree, left, levels - 1); };
    const auto buildRight = [&] { buildBelow(tree, right, levels - 1); };
    if (parent.count >= kItemsPerTask) {
        tbb::parallel_invoke(buildLeft, buildRight);
    } else {
        buildLeft();
        buildRight();
    }
}

}  // namespace

BinaryBvh buildBinaryBvh(std::vector<Item> items, uint32_t maxHeight) {
    assert(!items.empty());
    const auto count = static_cast<uint32_t>(items.size());
    BinaryBvh tree{std::vector<BinaryNode>(2 * count - 1), std::move(items)};
    tree.nodes[0] = {boundsOf(tree.items), 0, count};
    buildBelow(tree, 0, maxHeight);
    return tree;
}

}  // namespace raypool::bvh
