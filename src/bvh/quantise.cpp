#include "bvh/quantise.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace raypool::bvh {
namespace {

constexpr uint32_t kLastPlane = 255;

// A rounded distance, then what rounding lost. Such pairs compare as the exact distances do.
using Distance = std::pair<double, double>;

// Even a double cannot hold the difference of floats as unlike as 1 and 1e-20 (Knuth's TwoSum).
Distance distanceBetween(double from, double to) {
    const double rounded = to - from;
    const double fromPart = to - rounded;
    return {rounded, (to - (rounded + fromPart)) + (fromPart - from)};
}

// The 256 planes of a node on one axis.
class AxisGrid {
public:
    // The step is the least normal float that reaches `hi` and has `zeroBits` low bits clear.
    // Devices may flush anything smaller to zero.
    AxisGrid(float lo, float hi, uint32_t zeroBits) : origin_(lo) {
        const Distance extent = distanceBetween(lo, hi);
        const float nearest = std::max(static_cast<float>(extent.first / kLastPlane),
                                       std::numeric_limits<float>::min());
        stepBits_ = std::bit_cast<uint32_t>(nearest) >> zeroBits << zeroBits;
        while (distanceTo(kLastPlane) < extent) stepBits_ += 1u << zeroBits;
    }

    uint32_t stepBits() const { return stepBits_; }
    float step() const { return std::bit_cast<float>(stepBits_); }

    uint32_t planeAtOrBelow(float coordinate) const {
        const Distance distance = distanceBetween(origin_, coordinate);
        const auto plane = static_cast<uint32_t>(distance.first / step());
        return distanceTo(plane) > distance ? plane - 1 : plane;
    }

    uint32_t planeAtOrAbove(float coordinate) const {
        const uint32_t plane = planeAtOrBelow(coordinate);
        return distanceTo(plane) < distanceBetween(origin_, coordinate) ? plane + 1 : plane;
    }

private:
    // A byte times a float is exact in a double.
    Distance distanceTo(uint32_t plane) const { return {plane * double{step()}, 0.0}; }

    float origin_;
    uint32_t stepBits_;
};

glm::uvec4 planesOf(const Branch& branch, const AxisGrid& grid, int axis) {
    glm::uvec4 words(0);
    for (int slot = 0; slot < int{kSlots}; ++slot) {
        const Child& child = branch[slot];
        // An empty slot is turned inside out, so that hardly any ray passes its box test.
        const uint32_t lo =
            child.empty() ? kLastPlane : grid.planeAtOrBelow(child.node->bounds.lo[axis]);
        const uint32_t hi = child.empty() ? 0 : grid.planeAtOrAbove(child.node->bounds.hi[axis]);
        words[slot / 4] |= lo << 8 * (slot % 4);
        words[2 + slot / 4] |= hi << 8 * (slot % 4);
    }
    return words;
}

}  // namespace

interop::WideNode quantise(const Branch& branch) {
    Bounds bounds;
    for (const Child& child : branch) {
        if (!child.empty()) bounds.grow(child.node->bounds);
    }
    if (bounds.empty()) bounds.grow(glm::vec3(0.0f));

    const AxisGrid x(bounds.lo.x, bounds.hi.x, 16);
    const AxisGrid y(bounds.lo.y, bounds.hi.y, 16);
    const AxisGrid z(bounds.lo.z, bounds.hi.z, 0);
    return {
        .origin = bounds.lo,
        .stepXY = x.stepBits() | y.stepBits() >> 16,
        .stepZ = z.step(),
        .planesX = planesOf(branch, x, 0),
        .planesY = planesOf(branch, y, 1),
        .planesZ = planesOf(branch, z, 2),
    };
}

}  // namespace raypool::bvh
