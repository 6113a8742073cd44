#include "bvh/octants.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>

namespace raypool::bvh {
namespace {

using SlotSet = uint32_t;  // a bit a slot
using Gains = std::array<double, kSlots>;

// How far the box lies from `centre` along each slot's diagonal.
Gains gainsOf(const Bounds& box, const glm::dvec3& centre) {
    const glm::dvec3 offset = glm::dvec3(midpoint(box)) - centre;
    Gains gains;
    for (uint32_t slot = 0; slot < kSlots; ++slot) {
        gains[slot] = ((slot & 1) != 0 ? offset.x : -offset.x) +
                      ((slot & 2) != 0 ? offset.y : -offset.y) +
                      ((slot & 4) != 0 ? offset.z : -offset.z);
    }
    return gains;
}

// The next greater number with as many bits set (Gosper's hack).
SlotSet nextSetOfSameSize(SlotSet set) {
    const SlotSet carried = set + (set & -set);
    return carried | (set ^ carried) >> (2 + std::countr_zero(set));
}

// The distinct slots with the greatest total gain. With only 256 sets of slots, a table of the best
// way to seat the first k children in each set of k slots solves this exactly.
std::array<uint32_t, kSlots> bestSlots(std::span<const Gains> children) {
    constexpr SlotSet kSets = 1u << kSlots;
    std::array<double, kSets> total;
    std::array<uint8_t, kSets> lastSlot{};
    total[0] = 0.0;
    SlotSet best = 0;
    for (uint32_t seated = 1; seated <= children.size(); ++seated) {
        best = (1u << seated) - 1;
        for (SlotSet set = best; set < kSets; set = nextSetOfSameSize(set)) {
            total[set] = -std::numeric_limits<double>::infinity();
            for (SlotSet rest = set; rest != 0; rest &= rest - 1) {
                const auto slot = static_cast<uint8_t>(std::countr_zero(rest));
                const double sum = total[set ^ (1u << slot)] + children[seated - 1][slot];
                lastSlot[set] = sum > total[set] ? slot : lastSlot[set];
                total[set] = std::max(total[set], sum);
            }
            if (total[set] > total[best]) best = set;
        }
    }

    std::array<uint32_t, kSlots> slots{};
    for (size_t child = children.size(); child-- > 0;) {
        slots[child] = lastSlot[best];
        best ^= 1u << slots[child];
    }
    return slots;
}

}  // namespace

Branch assignOctants(const Branch& branch) {
    Branch inner;
    const size_t innerCount = std::copy_if(branch.begin(), branch.end(), inner.begin(),
                                           [](const Child& child) { return child.inner(); }) -
                              inner.begin();

    Bounds midpoints;
    for (size_t i = 0; i < innerCount; ++i) midpoints.grow(midpoint(inner[i].node->bounds));
    std::array<Gains, kSlots> gains;
    for (size_t i = 0; i < innerCount; ++i) {
        gains[i] = gainsOf(inner[i].node->bounds, midpoint(midpoints));
    }
    const std::array<uint32_t, kSlots> slots = bestSlots({gains.data(), innerCount});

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
