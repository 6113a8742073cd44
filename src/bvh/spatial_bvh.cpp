#include "bvh/spatial_bvh.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "bvh/clip.hpp"
#include "bvh/spatial_split.hpp"
#include "bvh/split.hpp"

namespace raypool::bvh {
namespace {

constexpr uint32_t kItemsPerSparePlace = 2;

// Ordinary scenes use about 50. Where all triangles overlap, each level of the BVH would take 9.
constexpr double kSearchStepsPerItem = 96;

// The search for a cut takes most of the time, so it needs children that overlap by these shares of
// the node's area and of the scene's.
constexpr double kLeastShareOfNode = 0.05;
constexpr double kLeastShareOfScene = 1e-4;

// New pieces fill caches and deepen the BVH, which the areas do not show.
constexpr double kMostRelativeCostOfCut = 0.97;

// A subtree's own stretch of the items: those it holds, then spare places for new pieces. Sharing
// those and the allowance out in advance keeps the result independent of the threads' timing.
struct Stretch {
    Bin held;
    uint32_t first = 0;
    uint32_t size = 0;
    double allowance = 0;  // of search steps; the last search may overdraw it

    uint32_t spare() const { return size - held.count; }
};

struct Tally {
    uint32_t leaves = 0;
    uint64_t searchSteps = 0;
};

// How much some items stand to gain from being cut.
double claimOf(std::span<const Item> items) {
    double claim = 0.0;
    for (const Item& item : items) claim += std::sqrt(halfArea(item.bounds));
    return claim;
}

class Builder {
public:
    Builder(std::span<const Corners> triangles, std::vector<Item> items, uint32_t maxHeight)
        : triangles_(triangles), items_(std::move(items)), maxHeight_(maxHeight) {}

    LinkedBvh build() && {
        const Bin all{boundsOf(items_), static_cast<uint32_t>(items_.size())};
        // The second measure is for a scene on a vast ground, whose box dwarfs all that matters.
        const double claim = claimOf(items_);
        leastOverlap_ =
            kLeastShareOfScene * std::min(halfArea(all.bounds), claim * claim / all.count);
        items_.resize(all.count + all.count / kItemsPerSparePlace);
        depths_.resize(items_.size(), kUnused);
        const Tally tally = divide(
            {all, 0, static_cast<uint32_t>(items_.size()), kSearchStepsPerItem * all.count}, 0);

        LinkedBvh tree{.searchSteps = tally.searchSteps};
        tree.nodes.reserve(2 * tally.leaves - 1);
        size_t next = 0;
        link(tree, 0, next);
        return tree;
    }

private:
    static constexpr uint8_t kUnused = 255;

    std::span<Item> itemsOf(const Stretch& stretch) {
        return std::span(items_).subspan(stretch.first, stretch.held.count);
    }

    bool invitesCut(const Stretch& stretch, const Bounds& overlap) const {
        if (stretch.spare() == 0 || stretch.allowance <= 0) return false;
        return !overlap.empty() &&
               halfArea(overlap) >
                   std::max(leastOverlap_, kLeastShareOfNode * halfArea(stretch.held.bounds));
    }

    std::array<Bin, 2> split(const Stretch& stretch, uint32_t depth, uint64_t& searchSteps) {
        const std::span<Item> items = itemsOf(stretch);
        const auto sidesOf = [&](const Split& split) {
            return std::array{Bin{split.left, split.leftCount},
                              Bin{split.right, stretch.held.count - split.leftCount}};
        };
        // A lopsided split is allowed only while halving could still finish in the levels left.
        if (depth + std::bit_width(stretch.held.count - 1) >= maxHeight_) {
            return sidesOf(splitInHalf(items));
        }
        const std::array<Bin, 2> whole = sidesOf(splitByArea(items));
        if (!invitesCut(stretch, intersect(whole[0].bounds, whole[1].bounds))) return whole;
        const auto [plane, steps] =
            findSpatialPlane(triangles_, items, stretch.held.bounds, stretch.spare());
        searchSteps = steps;
        const double costToBeat = kMostRelativeCostOfCut * (whole[0].cost() + whole[1].cost());
        if (!plane || plane->cost() >= costToBeat) return whole;

        const std::span<Item> room = std::span(items_).subspan(stretch.first, stretch.size);
        const std::array<Bin, 2> cut = splitAtPlane(triangles_, room, stretch.held.count, *plane);
        return cut[0].count > 0 && cut[1].count > 0 ? cut : sidesOf(splitByArea(items));
    }

    // Puts the leaves in order, and notes their depths.
    Tally divide(const Stretch& stretch, uint32_t depth) {
        if (stretch.held.count == 1) {
            Item& item = items_[stretch.first];
            item.bounds = withMargin(item.bounds, triangles_[item.index]);
            depths_[stretch.first] = static_cast<uint8_t>(depth);
            return {.leaves = 1};
        }
        uint64_t steps = 0;
        const std::array<Bin, 2> sides = split(stretch, depth, steps);
        Stretch left{sides[0], stretch.first, sides[0].count};
        Stretch right{sides[1], left.first + left.size, stretch.size - left.size,
                      stretch.allowance - static_cast<double>(steps)};
        if (right.spare() > 0 && halfArea(stretch.held.bounds) > leastOverlap_) {
            shareSpare(left, right);
        }

        Tally ofLeft;
        Tally ofRight;
        const auto divideLeft = [&] { ofLeft = divide(left, depth + 1); };
        const auto divideRight = [&] { ofRight = divide(right, depth + 1); };
        if (stretch.held.count >= kItemsPerTask) {
            tbb::parallel_invoke(divideLeft, divideRight);
        } else {
            divideLeft();
            divideRight();
        }
        return {ofLeft.leaves + ofRight.leaves, steps + ofLeft.searchSteps + ofRight.searchSteps};
    }

    // Hands `left` its part of the spare places and of the allowance, all of which `right` has.
    void shareSpare(Stretch& left, Stretch& right) {
        const std::span<Item> items = itemsOf(right);
        const double leftClaim = claimOf(itemsOf(left));
        if (leftClaim == 0.0) return;
        const double part = leftClaim / (leftClaim + claimOf(items));
        left.allowance = part * right.allowance;
        right.allowance -= left.allowance;
        const auto share = static_cast<uint32_t>(std::lround(right.spare() * part));
        const uint32_t moved = std::min(share, right.held.count);
        std::copy_n(items.data(), moved, items.data() + items.size() + share - moved);
        left.size += share;
        right.first += share;
        right.size -= share;
    }

    // The depths of its leaves, from left to right, give the shape of a binary BVH.
    uint32_t link(LinkedBvh& tree, uint32_t depth, size_t& next) const {
        while (depths_[next] == kUnused) ++next;
        const auto node = static_cast<uint32_t>(tree.nodes.size());
        tree.nodes.emplace_back();
        if (depths_[next] == depth) {
            tree.nodes[node] = {.bounds = items_[next].bounds, .children = {items_[next].index}};
            ++next;
        } else {
            const uint32_t left = link(tree, depth + 1, next);
            tree.join(node, left, link(tree, depth + 1, next));
        }
        return node;
    }

    std::span<const Corners> triangles_;
    std::vector<Item> items_;
    std::vector<uint8_t> depths_;
    uint32_t maxHeight_;
    double leastOverlap_ = 0.0;
};

}  // namespace

LinkedBvh buildSpatialBvh(std::span<const Corners> triangles, std::vector<Item> items,
                          uint32_t maxHeight) {
    return Builder(triangles, std::move(items), maxHeight).build();
}

}  // namespace raypool::bvh
