#include "bvh/collapse.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "bvh/meshes.hpp"

namespace raypool::bvh::test {
namespace {

double costOfBranches(const std::vector<Branch>& branches, double triangleCost) {
    double cost = 0.0;
    for (const Branch& branch : branches) {
        for (const Child& child : branch) {
            if (child.empty()) continue;
            cost += halfArea(child.node->bounds) *
                    (child.inner() ? 1.0 : child.node->count * triangleCost);
        }
    }
    return cost;
}

// Tries every way to hold the subtree in at most `slots` slots.
double leastCostByTrial(const BinaryBvh& tree, uint32_t index, uint32_t slots,
                        double triangleCost) {
    const BinaryNode& node = tree.nodes[index];
    double least = std::numeric_limits<double>::infinity();
    if (node.count <= 3) least = halfArea(node.bounds) * node.count * triangleCost;
    if (node.count == 1) return least;

    const auto share = [&](uint32_t total, double overhead) {
        for (uint32_t left = 1; left < total; ++left) {
            least = std::min(
                least, overhead +
                           leastCostByTrial(tree, BinaryBvh::left(index), left, triangleCost) +
                           leastCostByTrial(tree, tree.right(index), total - left, triangleCost));
        }
    };
    share(slots, 0.0);
    share(kSlots, halfArea(node.bounds));
    return least;
}

TEST(Collapse, CostsNoMoreThanAnyOtherChoice) {
    for (uint32_t count = 9; count <= 24; ++count) {
        std::vector<Item> items;
        for (const Corners& corners : soup(count)) {
            items.push_back({{corners[0], corners[0] + 0.3f}});
        }
        const BinaryBvh tree = buildBinaryBvh(items, 6);
        for (const float triangleCost : {0.1f, 0.5f, 3.0f}) {
            const double least = leastCostByTrial(tree, 0, kSlots, triangleCost);
            EXPECT_NEAR(costOfBranches(collapse(tree, triangleCost), triangleCost), least,
                        1e-12 * least);
        }
    }
}

}  // namespace
}  // namespace raypool::bvh::test
