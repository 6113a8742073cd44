#include "reference/lazy_bvh.hpp"

#include <numeric>
#include <utility>

#include "core/workers.hpp"

namespace raypool::reference {
namespace {

using Item = LazyBvh::Item;

// Larger nodes are split at once and in parallel, since all threads would wait for them.
constexpr size_t kMostItemsSplitLazily = 2048;
// Deeper nodes are halved by count, which bounds the recursion.
constexpr uint8_t kDeepestSahSplit = 48;
constexpr size_t kBins = 8;

struct Side {
    Bounds box;
    size_t count = 0;

    Side operator+(Side other) const {
        other.box.grow(box);
        return {other.box, count + other.count};
    }

    double cost() const { return count == 0 ? 0 : static_cast<double>(count) * halfAreaOf(box); }
};

Side sideOf(std::span<const Item> items) {
    Side side{.count = items.size()};
    for (const Item& item : items) side.box.grow(item.box);
    return side;
}

// Puts the first side's items first. It is the surface area heuristic over bins along one axis
// (Wald 2007, On fast construction of SAH-based bounding volume hierarchies).
std::array<Side, 2> partitionItems(std::span<Item> items, bool bySah) {
    Bounds centres;
    for (const Item& item : items) centres.grow(item.box.centre());
    const glm::vec3 extent = centres.extent();
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : (extent.y >= extent.z ? 1 : 2);
    const auto placeOf = [axis](const Item& item) { return item.box.centre()[axis]; };
    if (!bySah || extent[axis] == 0 || items.size() == 2) {
        const size_t half = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<ptrdiff_t>(half), {}, placeOf);
        return {sideOf(items.first(half)), sideOf(items.subspan(half))};
    }

    const double scale = (kBins - 0.01) / extent[axis];
    const auto binOf = [&](const Item& item) {
        return static_cast<uint32_t>(scale * (placeOf(item) - centres.lo[axis]));
    };
    std::array<Side, kBins> upTo;
    for (const Item& item : items) {
        Side& bin = upTo[binOf(item)];
        bin.box.grow(item.box);
        ++bin.count;
    }
    std::array<Side, kBins> from;
    std::partial_sum(upTo.rbegin(), upTo.rend(), from.rbegin());
    std::partial_sum(upTo.begin(), upTo.end(), upTo.begin());
    // The first bin and the last have items, so no side is empty.
    const auto costAt = [&](uint32_t bin) { return upTo[bin - 1].cost() + from[bin].cost(); };
    uint32_t best = 1;
    for (uint32_t bin = 2; bin < kBins; ++bin) {
        if (costAt(bin) < costAt(best)) best = bin;
    }
    std::partition(items.begin(), items.end(),
                   [&](const Item& item) { return binOf(item) < best; });
    return {upTo[best - 1], from[best]};
}

}  // namespace

struct LazyBvh::Traversal {
    glm::dvec3 origin;
    glm::dvec3 inverse;  // of the direction
    double from;
    const double& to;
    const Visit& visit;

    // Infinite if the ray misses the box.
    double entryOf(const Bounds& box) const {
        const glm::dvec3 a = (glm::dvec3(box.lo) - origin) * inverse;
        const glm::dvec3 b = (glm::dvec3(box.hi) - origin) * inverse;
        const glm::dvec3 entries = glm::min(a, b);
        const glm::dvec3 exits = glm::max(a, b);
        const double entry = glm::max(glm::max(entries.x, entries.y), glm::max(entries.z, from));
        const double exit = glm::min(glm::min(exits.x, exits.y), glm::min(exits.z, to));
        return entry <= exit ? entry : kInfinity;
    }

    void enter(Node& node, double entry) const {
        if (entry == kInfinity || entry > to) return;
        if (node.items.size() == 1) {
            visit(node.items.front());
            return;
        }
        std::array<Node, 2>& children = childrenOf(node);
        const std::array entries{entryOf(children[0].box), entryOf(children[1].box)};
        const size_t nearer = entries[1] < entries[0] ? 1 : 0;
        enter(children[nearer], entries[nearer]);
        enter(children[1 - nearer], entries[1 - nearer]);
    }
};

LazyBvh::LazyBvh(std::vector<Item> items)
    : items_(std::move(items)), root_(std::make_unique<Node>()) {
    root_->box = sideOf(items_).box;
    root_->items = items_;
    splitLargeNodes(*root_);
}

void LazyBvh::traverse(const Ray& ray, double from, const double& to, const Visit& visit) const {
    if (items_.empty()) return;
    // An infinite inverse would give no number for an origin in a box's face.
    const glm::dvec3 inverse = glm::clamp(1.0 / ray.direction, -1e200, 1e200);
    const Traversal traversal{ray.origin, inverse, from, to, visit};
    traversal.enter(*root_, traversal.entryOf(root_->box));
}

std::array<LazyBvh::Node, 2>& LazyBvh::childrenOf(Node& node) {
    if (node.isSplit.load(std::memory_order_acquire)) return *node.children;
    const tbb::spin_mutex::scoped_lock lock(node.splitting);
    if (node.children) return *node.children;
    node.children = std::make_unique<std::array<Node, 2>>();
    const std::array<Side, 2> sides = partitionItems(node.items, node.depth <= kDeepestSahSplit);
    for (size_t i = 0; i < 2; ++i) {
        Node& child = (*node.children)[i];
        child.box = sides[i].box;
        child.items = node.items.subspan(i * sides[0].count, sides[i].count);
        child.depth = node.depth + 1;
    }
    node.isSplit.store(true, std::memory_order_release);
    return *node.children;
}

void LazyBvh::splitLargeNodes(Node& node) {
    if (node.items.size() <= kMostItemsSplitLazily) return;
    std::array<Node, 2>& children = childrenOf(node);
    forEachInParallel(2, [&](size_t i) { splitLargeNodes(children[i]); });
}

}  // namespace raypool::reference
