#include "bvh/reinsertion.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

namespace raypool::bvh {
namespace {

// More of either slows the build and hardly helps.
constexpr int kPasses = 4;
constexpr size_t kNodesPerCandidate = 5;
constexpr size_t kFewestCandidates = 1024;

// Moves are made one by one, and those of least gain are not worth the wait.
constexpr size_t kCandidatesPerMove = 10;

// Of one search. Where all boxes overlap, its bound prunes nothing.
constexpr uint32_t kMostVisits = 48;

// Makes `node` the sibling of `target`.
struct Move {
    uint32_t node = kNoNode;
    uint32_t target = kNoNode;
    double gain = 0.0;    // the fall in the sum of all nodes' areas
    uint32_t visits = 0;  // that it took to find
};

// Finds the best move for one node, by branch and bound from its place upwards.
class Search {
public:
    Search(const LinkedBvh& tree, uint32_t node)
        : bvh_(tree), box_(tree.nodes[node].bounds), area_(halfArea(box_)), best_{node} {}

    Move run() {
        const uint32_t parent = bvh_.nodes[best_.node].parent;
        if (parent == kNoNode) return best_;
        const uint32_t sibling = bvh_.sibling(best_.node);
        double saved = halfArea(bvh_.nodes[parent].bounds);
        descend(sibling, saved);

        Bounds rest = bvh_.nodes[sibling].bounds;  // of `pivot`, without the node
        for (uint32_t pivot = parent; pivot != bvh_.root; pivot = bvh_.nodes[pivot].parent) {
            if (pivot != parent) {
                const double area = halfArea(bvh_.nodes[pivot].bounds);
                saved += area - halfArea(rest);
                consider(pivot, saved - area);
            }
            const uint32_t other = bvh_.sibling(pivot);
            descend(other, saved);
            rest.grow(bvh_.nodes[other].bounds);
        }
        return best_;
    }

private:
    void consider(uint32_t target, double gain) {
        if (gain > best_.gain) best_ = {best_.node, target, gain, best_.visits};
    }

    void descend(uint32_t target, double saved) {
        if (saved - area_ <= best_.gain || best_.visits == kMostVisits) return;
        ++best_.visits;
        const LinkedNode& node = bvh_.nodes[target];
        const double gain = saved - halfArea(unite(node.bounds, box_));
        consider(target, gain);
        if (node.leaf()) return;
        const double savedBelow = gain + halfArea(node.bounds);
        for (const uint32_t child : node.children) descend(child, savedBelow);
    }

    const LinkedBvh& bvh_;
    Bounds box_;
    double area_;
    Move best_;
};

void refitFrom(LinkedBvh& tree, uint32_t node) {
    for (; node != kNoNode; node = tree.nodes[node].parent) {
        const LinkedNode old = tree.nodes[node];
        tree.join(node, old.children[0], old.children[1]);
        const LinkedNode& now = tree.nodes[node];
        if (now.height == old.height && now.bounds.lo == old.bounds.lo &&
            now.bounds.hi == old.bounds.hi)
            return;
    }
}

// Hangs `node` where `old` hangs.
void replace(LinkedBvh& tree, uint32_t old, uint32_t node) {
    const uint32_t parent = tree.nodes[old].parent;
    tree.nodes[node].parent = parent;
    if (parent == kNoNode) {
        tree.root = node;
    } else {
        std::ranges::replace(tree.nodes[parent].children, old, node);
    }
}

// Takes `node` and its parent out of the BVH.
void detach(LinkedBvh& tree, uint32_t node) {
    const uint32_t sibling = tree.sibling(node);
    replace(tree, tree.nodes[node].parent, sibling);
    refitFrom(tree, tree.nodes[sibling].parent);
}

void attach(LinkedBvh& tree, uint32_t node, uint32_t target) {
    const uint32_t parent = tree.nodes[node].parent;
    replace(tree, target, parent);
    tree.join(parent, target, node);
    refitFrom(tree, tree.nodes[parent].parent);
}

// The area that attaching a detached node adds. It is infinite if the target left the BVH with
// the node, or if the BVH would grow too high.
double costOfAttaching(const LinkedBvh& tree, uint32_t node, uint32_t target, uint32_t maxHeight) {
    constexpr double kImpossible = std::numeric_limits<double>::infinity();
    const LinkedNode& moved = tree.nodes[node];
    uint32_t height = std::max(moved.height, tree.nodes[target].height);
    double cost = halfArea(tree.nodes[target].bounds);
    for (uint32_t above = target; above != kNoNode; above = tree.nodes[above].parent) {
        if (above == moved.parent || ++height > maxHeight) return kImpossible;
        const Bounds& bounds = tree.nodes[above].bounds;
        cost += halfArea(unite(bounds, moved.bounds)) - halfArea(bounds);
    }
    return cost;
}

// Earlier moves may have spoilt this one since it was found, so it is priced again.
void tryMove(LinkedBvh& tree, const Move& move, uint32_t maxHeight) {
    if (move.node == tree.root) return;
    const uint32_t sibling = tree.sibling(move.node);
    detach(tree, move.node);
    const bool pays = costOfAttaching(tree, move.node, move.target, maxHeight) <
                      costOfAttaching(tree, move.node, sibling, maxHeight);
    attach(tree, move.node, pays ? move.target : sibling);
}

// The nodes with the largest parents, which have the most to gain, in the order of their indices.
std::vector<uint32_t> largestNodes(const LinkedBvh& tree, size_t count) {
    std::vector<double> areas(tree.nodes.size());
    tbb::parallel_for(size_t{0}, areas.size(), [&](size_t node) {
        const uint32_t parent = tree.nodes[node].parent;
        areas[node] = parent == kNoNode ? 0.0 : halfArea(tree.nodes[parent].bounds);
    });
    std::vector<double> ranked = areas;
    const auto last = ranked.begin() + static_cast<ptrdiff_t>(std::min(count, ranked.size() - 1));
    std::nth_element(ranked.begin(), last, ranked.end(), std::greater());
    std::vector<uint32_t> nodes;
    for (uint32_t node = 0; node < areas.size(); ++node) {
        if (areas[node] > *last) nodes.push_back(node);
    }
    return nodes;
}

}  // namespace

void reinsertSubtrees(LinkedBvh& tree, uint32_t maxHeight) {
    const std::vector<uint32_t> nodes =
        largestNodes(tree, kFewestCandidates + tree.nodes.size() / kNodesPerCandidate);
    std::vector<Move> moves;
    for (int pass = 0; pass < kPasses; ++pass) {
        // The searches only read the BVH, and the moves are made in a fixed order.
        moves.resize(nodes.size());
        tbb::parallel_for(size_t{0}, nodes.size(),
                          [&](size_t i) { moves[i] = Search(tree, nodes[i]).run(); });
        for (const Move& move : moves) tree.searchSteps += move.visits;
        std::erase_if(moves, [](const Move& move) { return move.target == kNoNode; });
        std::ranges::stable_sort(moves, std::greater(), &Move::gain);
        moves.resize(std::min(moves.size(), kFewestCandidates + nodes.size() / kCandidatesPerMove));
        for (const Move& move : moves) tryMove(tree, move, maxHeight);
    }
}

}  // namespace raypool::bvh
