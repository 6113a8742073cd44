#include "bvh/split.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <array>
#include <limits>

namespace raypool::bvh {
namespace {

constexpr size_t kItemsPerBinningTask = 16384;

Bounds boundsOfMidpoints(std::span<const Item> items) {
    Bounds bounds;
    for (const Item& item : items) bounds.grow(midpoint(item.bounds));
    return bounds;
}

// Cuts the range of some items' midpoints into equal bins on each axis.
template <int BinCount>
class BinGrid {
public:
    explicit BinGrid(const Bounds& midpoints)
        : origin_(midpoints.lo), scale_(float{BinCount} / midpoints.extent()) {}

    int binOf(const Item& item, int axis) const {
        const float place = (midpoint(item.bounds)[axis] - origin_[axis]) * scale_[axis];
        // An axis with no extent gives NaN, which this order of arguments sends to the last bin.
        return static_cast<int>(std::min(float{BinCount - 1}, place));
    }

private:
    glm::vec3 origin_;
    glm::vec3 scale_;
};

template <int BinCount>
using Bins = std::array<std::array<Bin, BinCount>, 3>;

template <int BinCount>
Bins<BinCount> fillBins(std::span<const Item> items, const BinGrid<BinCount>& grid) {
    Bins<BinCount> bins;
    for (const Item& item : items) {
        const Bin single{item.bounds, 1};
        const std::array bin{grid.binOf(item, 0), grid.binOf(item, 1), grid.binOf(item, 2)};
        for (int axis = 0; axis < 3; ++axis) bins[axis][bin[axis]].add(single);
    }
    return bins;
}

template <int BinCount>
Bins<BinCount> fillBinsInParallel(std::span<const Item> items, const BinGrid<BinCount>& grid) {
    if (items.size() <= kItemsPerBinningTask) return fillBins(items, grid);

    const auto merge = [](Bins<BinCount> sum, const Bins<BinCount>& more) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int bin = 0; bin < BinCount; ++bin) sum[axis][bin].add(more[axis][bin]);
        }
        return sum;
    };
    // The order of merging shows in the sign of a zero, so it has to be fixed.
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<size_t>(0, items.size(), kItemsPerBinningTask), Bins<BinCount>{},
        [&](const tbb::blocked_range<size_t>& range, const Bins<BinCount>& sum) {
            return merge(sum, fillBins(items.subspan(range.begin(), range.size()), grid));
        },
        merge);
}

struct Plane {
    double cost = std::numeric_limits<double>::infinity();
    int axis = 0;
    int lastLeftBin = 0;
    Split split;
};

// The split's leftCount is 0 if the items share one bin on every axis.
template <int BinCount>
Plane cheapestPlane(const Bins<BinCount>& bins) {
    Plane best;
    std::array<Bin, BinCount> rightOf;
    for (int axis = 0; axis < 3; ++axis) {
        Bin right;
        for (int bin = BinCount - 1; bin > 0; --bin) {
            right.add(bins[axis][bin]);
            rightOf[bin - 1] = right;
        }
        Bin left;
        for (int bin = 0; rightOf[bin].count > 0; ++bin) {
            if (bins[axis][bin].count == 0) continue;
            left.add(bins[axis][bin]);
            const double cost = left.cost() + rightOf[bin].cost();
            if (cost < best.cost) {
                best = {cost, axis, bin, {left.bounds, rightOf[bin].bounds, left.count}};
            }
        }
    }
    return best;
}

template <int BinCount>
Split splitBetweenBins(std::span<Item> items) {
    const BinGrid<BinCount> grid(boundsOfMidpoints(items));
    const Plane plane = cheapestPlane<BinCount>(fillBinsInParallel(items, grid));
    if (plane.split.leftCount == 0) return splitInHalf(items);
    std::partition(items.begin(), items.end(), [&](const Item& item) {
        return grid.binOf(item, plane.axis) <= plane.lastLeftBin;
    });
    return plane.split;
}

}  // namespace

Bounds boundsOf(std::span<const Item> items) {
    Bounds bounds;
    for (const Item& item : items) bounds.grow(item.bounds);
    return bounds;
}

Split splitByArea(std::span<Item> items) {
    // Most nodes are small, and there the time goes to the bins, not to the items.
    if (items.size() == 2) return {items[0].bounds, items[1].bounds, 1};
    if (items.size() <= 16) return splitBetweenBins<8>(items);
    return splitBetweenBins<32>(items);
}

Split splitInHalf(std::span<Item> items) {
    const glm::vec3 extent = boundsOfMidpoints(items).extent();
    int axis = extent.x >= extent.y ? 0 : 1;
    if (extent.z > extent[axis]) axis = 2;

    const auto half = static_cast<uint32_t>(items.size() / 2);
    std::nth_element(items.begin(), items.begin() + half, items.end(),
                     [axis](const Item& a, const Item& b) {
                         return midpoint(a.bounds)[axis] < midpoint(b.bounds)[axis];
                     });
    return {boundsOf(items.first(half)), boundsOf(items.subspan(half)), half};
}

}  // namespace raypool::bvh
