#include "bvh/clip.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "bvh/binary_tree.hpp"

namespace raypool::bvh {
namespace {

glm::vec3 crossing(const glm::dvec3& from, const glm::dvec3& to, int axis, float plane) {
    glm::vec3 point(from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis])));
    point[axis] = plane;
    return point;
}

}  // namespace

Clipper::Clipper(const Corners& corners, int axis) : sorted_(corners), axis_(axis) {
    for (const int i : {0, 1, 0}) {
        if (sorted_[i][axis] > sorted_[i + 1][axis]) std::swap(sorted_[i], sorted_[i + 1]);
    }
}

Halves Clipper::cut(const Bounds& piece, float plane) const {
    const auto& [low, middle, high] = sorted_;
    const bool middleIsBelow = middle[axis_] < plane;
    Bounds section;
    section.grow(crossing(low, high, axis_, plane));
    section.grow(middleIsBelow ? crossing(middle, high, axis_, plane)
                               : crossing(low, middle, axis_, plane));

    Halves halves{section, section};
    halves.below.grow(low);
    halves.above.grow(high);
    (middleIsBelow ? halves.below : halves.above).grow(middle);
    return {intersect(halves.below, piece), intersect(halves.above, piece)};
}

Bounds withMargin(const Bounds& piece, const Corners& corners) {
    Bounds whole;
    for (const glm::vec3& corner : corners) whole.grow(corner);
    if (piece.lo == whole.lo && piece.hi == whole.hi) return piece;

    // The triangle test's rounding grows with the whole triangle, but the box test allows only for
    // the size of the node, which may now be far less. This is the same allowance.
    const glm::dvec3 extent = glm::dvec3(whole.hi) - glm::dvec3(whole.lo);
    const double allowance = 0x1p-20 * std::max({extent.x, extent.y, extent.z});
    constexpr float kMost = std::numeric_limits<float>::max();
    const auto beyond = [](double coordinate, float end) {
        return std::nextafter(static_cast<float>(std::clamp<double>(coordinate, -kMost, kMost)),
                              end);
    };
    Bounds padded = piece;
    for (int axis = 0; axis < 3; ++axis) {
        // A flat box stays flat, or the rays that leave the triangle would start inside it.
        if (extent[axis] == 0.0) continue;
        const double margin = std::min(allowance, extent[axis]);
        padded.lo[axis] = beyond(piece.lo[axis] - margin, -kMost);
        padded.hi[axis] = beyond(piece.hi[axis] + margin, kMost);
    }
    return padded;
}

}  // namespace raypool::bvh
