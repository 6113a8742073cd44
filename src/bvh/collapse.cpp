#include "bvh/collapse.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <limits>

namespace raypool::bvh {
namespace {

// Element i is the least cost of a subtree that may take i + 1 slots of a wide node above it.
using Costs = std::array<double, kSlots - 1>;

// The choices that reach a binary node's least costs.
struct Plan {
    // Of i + 1 slots, the left child gets leftSlots[i]; 0 keeps the node whole, in one slot.
    std::array<uint8_t, kSlots> leftSlots{};
    bool leaf = true;  // when kept whole
    uint8_t height = 0;
};

class Planner {
public:
    Planner(const BinaryBvh& tree, float triangleCost, std::vector<Plan>& plans)
        : bvh_(tree), triangleCost_(triangleCost), plans_(plans) {}

    Costs planSubtree(uint32_t node) const {
        if (bvh_.nodes[node].count == 1) {
            Costs costs;
            costs.fill(leafCost(node));
            return costs;
        }
        const uint32_t left = BinaryBvh::left(node);
        const uint32_t right = bvh_.right(node);
        Costs leftCosts;
        Costs rightCosts;
        if (bvh_.nodes[node].count >= kItemsPerTask) {
            tbb::parallel_invoke([&] { leftCosts = planSubtree(left); },
                                 [&] { rightCosts = planSubtree(right); });
        } else {
            leftCosts = planSubtree(left);
            rightCosts = planSubtree(right);
        }
        plans_[node].height = 1 + std::max(plans_[left].height, plans_[right].height);
        return planNode(node, leftCosts, rightCosts);
    }

private:
    static constexpr double kImpossible = std::numeric_limits<double>::infinity();

    double leafCost(uint32_t node) const {
        const BinaryNode& leaf = bvh_.nodes[node];
        if (leaf.count > interop::kMaxLeafTriangles) return kImpossible;
        return halfArea(leaf.bounds) * leaf.count * triangleCost_;
    }

    Costs planNode(uint32_t node, const Costs& left, const Costs& right) const {
        Plan& plan = plans_[node];
        std::array<double, kSlots> shared;
        shared[0] = kImpossible;
        for (uint32_t slots = 2; slots <= kSlots; ++slots) {
            double least = kImpossible;
            uint32_t bestShare = 1;
            for (uint32_t share = 1; share < slots; ++share) {
                const double cost = left[share - 1] + right[slots - share - 1];
                bestShare = cost < least ? share : bestShare;
                least = std::min(least, cost);
            }
            shared[slots - 1] = least;
            plan.leftSlots[slots - 1] = static_cast<uint8_t>(bestShare);
        }

        const double asLeaf = leafCost(node);
        const double asBranch = halfArea(bvh_.nodes[node].bounds) + shared.back();
        plan.leaf = asLeaf <= asBranch;
        const double whole = std::min(asLeaf, asBranch);

        Costs costs;
        for (size_t i = 0; i < costs.size(); ++i) {
            costs[i] = std::min(whole, shared[i]);
            if (whole < shared[i]) plan.leftSlots[i] = 0;
        }
        return costs;
    }

    const BinaryBvh& bvh_;
    double triangleCost_;
    std::vector<Plan>& plans_;
};

// The binary nodes that become the children of one wide node.
struct Cut {
    std::array<uint32_t, kSlots> nodes{};
    uint32_t size = 0;
};

// Adds to `cut` at most `slots` nodes that together hold all that `node` does.
void cutBelow(const BinaryBvh& tree, const std::vector<Plan>& plans, uint32_t node, uint32_t slots,
              bool evenly, Cut& cut) {
    const Plan& plan = plans[node];
    const uint32_t leftSlots = evenly && plan.height > 0 ? slots / 2 : plan.leftSlots[slots - 1];
    if (leftSlots == 0) {
        cut.nodes[cut.size++] = node;
        return;
    }
    cutBelow(tree, plans, BinaryBvh::left(node), leftSlots, evenly, cut);
    cutBelow(tree, plans, tree.right(node), slots - leftSlots, evenly, cut);
}

// Appends the branches for `node` and its subtree, and returns the index of the first.
uint32_t addBranches(const BinaryBvh& tree, const std::vector<Plan>& plans, uint32_t node,
                     uint32_t depth, std::vector<Branch>& branches) {
    // The cheapest cut may descend a single binary level. Where the depth left could not afford
    // that, an even cut descends three.
    const bool evenly = plans[node].height > 1 + kLevelsPerBranch * (interop::kMaxBvhDepth - depth);
    Cut cut;
    cutBelow(tree, plans, node, kSlots, evenly, cut);

    const auto index = static_cast<uint32_t>(branches.size());
    branches.emplace_back();
    for (uint32_t slot = 0; slot < cut.size; ++slot) {
        const uint32_t child = cut.nodes[slot];
        const uint32_t branch =
            plans[child].leaf ? 0 : addBranches(tree, plans, child, depth + 1, branches);
        branches[index][slot] = {&tree.nodes[child], branch};
    }
    return index;
}

}  // namespace

std::vector<Branch> collapse(const BinaryBvh& tree, float triangleCost) {
    std::vector<Plan> plans(tree.nodes.size());
    Planner(tree, triangleCost, plans).planSubtree(0);
    std::vector<Branch> branches;
    addBranches(tree, plans, 0, 1, branches);
    return branches;
}

}  // namespace raypool::bvh
