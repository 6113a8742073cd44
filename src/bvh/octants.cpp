#include "bvh/octants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <span>

namespace raypool::bvh {
namespace {

using ChildSet = uint32_t;  // a bit a child

// On each axis, what is gained if the sign of a ray's direction there orders two boxes, with `to`
// on the positive side: roughly how many rays pass through both, times how surely those that go
// from one to the other go up the axis.
glm::dvec3 gainOfOrder(const Bounds& from, const Bounds& to) {
    constexpr double kTiny = std::numeric_limits<double>::min();
    const glm::dvec3 offset = glm::dvec3(midpoint(to)) - glm::dvec3(midpoint(from));
    const glm::dvec3 fromSides = glm::dvec3(from.hi) - glm::dvec3(from.lo);
    const glm::dvec3 toSides = glm::dvec3(to.hi) - glm::dvec3(to.lo);
    const glm::dvec3 variance = (fromSides * fromSides + toSides * toSides) / 12.0;
    const double rays = halfArea(from) * halfArea(to) /
                        (0.5 * glm::dot(offset, offset) + halfArea(from) + halfArea(to) + kTiny);
    return rays * offset / glm::sqrt(offset * offset + variance + kTiny);
}

// A ray orders two slots by z if they differ in it, else by y, else by x. So a seating parts the
// children by z, each part by y and each of those by x, and there are few enough ways to try all.
class Seating {
public:
    explicit Seating(std::span<const Child> children) : all_((1u << children.size()) - 1) {
        for (size_t i = 0; i < children.size(); ++i) {
            for (size_t j = 0; j < i; ++j) {
                gains_[i][j] = gainOfOrder(children[i].node->bounds, children[j].node->bounds);
                gains_[j][i] = -gains_[i][j];
            }
        }
    }

    std::array<uint32_t, kSlots> bestSlots() {
        for (int axis = 0; axis < 2; ++axis) {
            for (ChildSet set = 0; set <= all_; ++set) {
                if (fits(set, axis + 1)) part(set, axis);
            }
        }
        part(all_, 2);
        std::array<uint32_t, kSlots> slots{};
        seat(all_, 2, 0, slots);
        return slots;
    }

private:
    struct Parting {
        double gain;
        ChildSet upper;
    };

    // Whether the set has room on one side of `axis`, which is to say at most 2^axis members.
    static bool fits(ChildSet set, int axis) {
        for (int i = 0; i < 1 << axis; ++i) set &= set - 1;
        return set == 0;
    }

    double gainAcross(ChildSet lower, ChildSet upper, int axis) const {
        double gain = 0.0;
        for (; lower != 0; lower &= lower - 1) {
            for (ChildSet rest = upper; rest != 0; rest &= rest - 1) {
                gain += gains_[std::countr_zero(lower)][std::countr_zero(rest)][axis];
            }
        }
        return gain;
    }

    void part(ChildSet set, int axis) {
        Parting best{-std::numeric_limits<double>::infinity(), 0};
        for (ChildSet upper = set;; upper = (upper - 1) & set) {
            const ChildSet lower = set ^ upper;
            if (fits(lower, axis) && fits(upper, axis)) {
                double gain = gainAcross(lower, upper, axis);
                if (axis > 0) gain += best_[axis - 1][lower].gain + best_[axis - 1][upper].gain;
                if (gain > best.gain) best = {gain, upper};
            }
            if (upper == 0) break;
        }
        best_[axis][set] = best;
    }

    void seat(ChildSet set, int axis, uint32_t slot, std::array<uint32_t, kSlots>& slots) const {
        if (set == 0) return;
        if (axis < 0) {
            slots[std::countr_zero(set)] = slot;
            return;
        }
        const ChildSet upper = best_[axis][set].upper;
        seat(set ^ upper, axis - 1, slot, slots);
        seat(upper, axis - 1, slot | 1u << axis, slots);
    }

    ChildSet all_;
    std::array<std::array<glm::dvec3, kSlots>, kSlots> gains_;
    std::array<std::array<Parting, 1u << kSlots>, 3> best_;
};

}  // namespace

Branch assignOctants(const Branch& branch) {
    Branch inner;
    const size_t innerCount = std::copy_if(branch.begin(), branch.end(), inner.begin(),
                                           [](const Child& child) { return child.inner(); }) -
                              inner.begin();

    const std::array<uint32_t, kSlots> slots = Seating({inner.data(), innerCount}).bestSlots();

    Branch assigned;
    for (size_t i = 0; i < innerCount; ++i) assigned[slots[i]] = inner[i];
    uint32_t slot = 0;
    for (const Child& child : branch) {
        if (child.empty() || child.inner()) continue;
        while (!assigned[slot].empty()) ++slot;
        assigned[slot] = child;
    }
    return assigned;
}

}  // namespace raypool::bvh
