#include "bvh/clip.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "bvh/binary_bvh.hpp"

namespace raypool::bvh {
namespace {

class Edge {
public:
    Edge(const glm::vec3& from, const glm::vec3& to, int axis)
        : from_(from),
          start_(from[axis]),
          slope_((glm::dvec3(to) - from_) * (1.0 / (to[axis] - start_))) {}

    glm::vec3 crossing(float plane) const { return from_ + slope_ * (plane - start_); }

private:
    glm::dvec3 from_;
    double start_;
    glm::dvec3 slope_;
};

}  // namespace

void slice(const Corners& corners, const Bounds& piece, int axis, std::span<const float> planes,
           std::span<Bounds> slices) {
    const bool secondIsLower = corners[1][axis] < corners[0][axis];
    const int lower = secondIsLower ? 1 : 0;
    const int lowest = corners[2][axis] < corners[lower][axis] ? 2 : lower;
    const int highest = corners[2][axis] >= corners[1 - lower][axis] ? 2 : 1 - lower;
    const glm::vec3& middle = corners[3 - lowest - highest];

    // The planes meet the longest edge and one of the others, which is never parallel to them.
    const Edge longest(corners[lowest], corners[highest], axis);
    Bounds part{corners[lowest], corners[lowest]};
    size_t i = 0;
    const auto follow = [&](const glm::vec3& from, const glm::vec3& to) {
        if (i < planes.size() && planes[i] <= to[axis]) {
            const Edge edge(from, to, axis);
            for (; i < planes.size() && planes[i] <= to[axis]; ++i) {
                const glm::vec3 a = longest.crossing(planes[i]);
                const glm::vec3 b = edge.crossing(planes[i]);
                const Bounds section{glm::min(a, b), glm::max(a, b)};
                slices[i].grow(intersect(unite(part, section), piece));
                part = section;
            }
        }
        part.grow(to);
    };
    follow(corners[lowest], middle);
    follow(middle, corners[highest]);
    slices[i].grow(intersect(part, piece));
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
