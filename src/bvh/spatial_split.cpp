#include "bvh/spatial_split.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bvh/clip.hpp"

namespace raypool::bvh {
namespace {

constexpr int kMostSlabs = 32;

// Divides a box into equal slabs along one axis, and sorts items' pieces into them.
class Slabs {
public:
    Slabs(const Bounds& bounds, int axis, int count)
        : axis_(axis), count_(count), origin_(bounds.lo[axis]) {
        const double width = (bounds.hi[axis] - origin_) / count;
        perWidth_ = 1.0 / width;
        for (int slab = 0; slab < count; ++slab) {
            floors_[slab] = static_cast<float>(origin_ + slab * width);
        }
    }

    PlaneSearch cheapestPlane(std::span<const Corners> triangles, std::span<const Item> items,
                              uint32_t spare) {
        for (size_t i = 0; i < items.size(); ++i) {
            // Waiting for scattered corners would take most of the time once they outgrow the
            // cache.
            const Corners& soon = triangles[items[std::min(i + 8, items.size() - 1)].index];
            __builtin_prefetch(&soon.front().x);
            __builtin_prefetch(&soon.back().z);
            add(triangles, items[i]);
        }

        std::array<Bin, kMostSlabs + 1> above;
        for (int slab = count_ - 1; slab > 0; --slab) {
            above[slab] = above[slab + 1];
            above[slab].add({bounds_[slab], ends_[slab]});
        }
        std::optional<SpatialPlane> best;
        Bin below;
        for (int slab = 1; slab < count_; ++slab) {
            below.add({bounds_[slab - 1], starts_[slab - 1]});
            const SpatialPlane plane{axis_, floors_[slab], below, above[slab]};
            if (below.bounds.empty() || plane.above.bounds.empty()) continue;
            if (below.count + plane.above.count > items.size() + spare) continue;
            if (!best || plane.cost() < best->cost()) best = plane;
        }
        return {best, pieces_};
    }

private:
    int slabOf(float coordinate) const {
        return std::clamp(static_cast<int>((coordinate - origin_) * perWidth_), 0, count_ - 1);
    }

    void add(std::span<const Corners> triangles, const Item& item) {
        int first = slabOf(item.bounds.lo[axis_]);
        int last = slabOf(item.bounds.hi[axis_]);
        // To touch a plane is not to cross it.
        while (first < last && floors_[last] >= item.bounds.hi[axis_]) --last;
        while (first < last && floors_[first + 1] <= item.bounds.lo[axis_]) ++first;
        if (first < last && standsForBox(triangles[item.index])) {
            first = last = slabOf(midpoint(item.bounds)[axis_]);
        }
        ++starts_[first];
        ++ends_[last];
        pieces_ += last - first + 1;

        if (first == last) {
            bounds_[first].grow(item.bounds);
        } else {
            slice(triangles[item.index], item.bounds, axis_,
                  std::span(floors_).subspan(first + 1, last - first),
                  std::span(bounds_).subspan(first));
        }
    }

    int axis_;
    int count_;
    double origin_;
    double perWidth_;
    std::array<float, kMostSlabs> floors_;
    std::array<Bounds, kMostSlabs> bounds_;
    std::array<uint32_t, kMostSlabs> starts_{};
    std::array<uint32_t, kMostSlabs> ends_{};
    uint64_t pieces_ = 0;
};

// Few enough that the average item crosses only a plane or two, however long the items are.
int slabCount(std::span<const Item> items, const Bounds& bounds, int axis) {
    const auto length = [axis](const Bounds& box) { return double{box.hi[axis]} - box.lo[axis]; };
    double total = 0.0;
    for (const Item& item : items) total += length(item.bounds);
    const double affordable = 1.5 * static_cast<double>(items.size()) * length(bounds) / total;
    const double most = items.size() <= 64 ? 8 : kMostSlabs;
    // An even number puts a plane in the middle.
    return 2 * static_cast<int>(std::ceil(std::min(affordable, most) / 2));
}

// Either may be empty.
struct Halves {
    Bounds below;
    Bounds above;
};

// Where an item goes. One that crosses the plane stays whole if that is cheaper than cutting it,
// and `plane` is then updated.
Halves place(const Corners& corners, const Bounds& item, bool mayCut, SpatialPlane& plane) {
    const Halves allBelow{item, {}};
    const Halves allAbove{{}, item};
    if (item.lo[plane.axis] >= plane.position) return allAbove;
    if (item.hi[plane.axis] <= plane.position) return allBelow;
    if (!mayCut || standsForBox(corners)) {
        return midpoint(item)[plane.axis] < plane.position ? allBelow : allAbove;
    }
    std::array<Bounds, 2> slices;
    slice(corners, item, plane.axis, {&plane.position, 1}, slices);
    const Halves halves{slices[0], slices[1]};
    if (halves.above.empty()) return allBelow;
    if (halves.below.empty()) return allAbove;

    SpatialPlane ifBelow = plane;
    ifBelow.below.bounds.grow(item);
    ifBelow.above.count -= std::min(plane.above.count, 1u);
    SpatialPlane ifAbove = plane;
    ifAbove.above.bounds.grow(item);
    ifAbove.below.count -= std::min(plane.below.count, 1u);
    if (plane.cost() < std::min(ifBelow.cost(), ifAbove.cost())) return halves;
    const bool goesBelow = ifBelow.cost() < ifAbove.cost();
    plane = goesBelow ? ifBelow : ifAbove;
    return goesBelow ? allBelow : allAbove;
}

}  // namespace

PlaneSearch findSpatialPlane(std::span<const Corners> triangles, std::span<const Item> items,
                             const Bounds& bounds, uint32_t spare) {
    std::array<PlaneSearch, 3> onAxis;
    const auto search = [&](int axis) {
        if (bounds.lo[axis] == bounds.hi[axis]) return;
        const int slabs = slabCount(items, bounds, axis);
        onAxis[axis] = Slabs(bounds, axis, slabs).cheapestPlane(triangles, items, spare);
    };
    if (items.size() >= kItemsPerTask) {
        tbb::parallel_for(0, 3, search);
    } else {
        for (int axis = 0; axis < 3; ++axis) search(axis);
    }
    PlaneSearch all;
    for (const auto& [plane, steps] : onAxis) {
        if (plane && (!all.best || plane->cost() < all.best->cost())) all.best = plane;
        all.steps += steps;
    }
    return all;
}

std::array<Bin, 2> splitAtPlane(std::span<const Corners> triangles, std::span<Item> room,
                                uint32_t count, SpatialPlane plane) {
    Bin below;
    Bin above;
    size_t end = count;
    for (uint32_t i = 0; i < count; ++i) {
        const Item item = room[i];
        const Halves halves = place(triangles[item.index], item.bounds, end < room.size(), plane);
        if (!halves.above.empty()) above.add({halves.above, 1});
        if (halves.below.empty()) continue;
        room[i] = room[below.count];
        room[below.count] = {halves.below, item.index};
        below.add({halves.below, 1});
        if (!halves.above.empty()) room[end++] = {halves.above, item.index};
    }
    return {below, above};
}

}  // namespace raypool::bvh
