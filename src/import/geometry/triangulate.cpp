#include "import/geometry/triangulate.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numeric>

#include "core/limits.hpp"
#include "import/messages.hpp"

namespace raypool::importer {
namespace {

// Positive where a, b, c turn counter-clockwise.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Drops the axis that the polygon most nearly faces, so that it runs counter-clockwise.
std::vector<glm::dvec2> flatten(std::span<const glm::dvec3> corners) {
    const glm::dvec3 normal = polygonNormal(corners);
    const glm::dvec3 size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    const double sign = normal[axis] < 0 ? -1 : 1;
    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    for (const glm::dvec3& p : corners) {
        points.emplace_back(p[(axis + 1) % 3], sign * p[(axis + 2) % 3]);
    }
    return points;
}

// The corners of a polygon that are not yet cut off.
class Ring {
public:
    explicit Ring(std::vector<glm::dvec2> points) : points_(std::move(points)) {
        const auto count = static_cast<uint32_t>(points_.size());
        for (uint32_t i = 0; i < count; ++i) {
            triangles_.emplace_back((i + count - 1) % count, i, (i + 1) % count);
        }
        for (uint32_t i = 0; i < count; ++i) {
            if (turnAt(i) <= 0) dents_.push_back(i);
        }
    }

    // A corner between its two neighbours.
    const glm::uvec3& triangleAt(uint32_t corner) const { return triangles_[corner]; }
    bool has(uint32_t corner) const { return triangles_[triangles_[corner].z].x == corner; }
    bool isConvex() const { return dents_.empty(); }

    // Whether the corner's triangle lies within the polygon. Only a dent can poke into it.
    bool isEar(uint32_t corner) const {
        const glm::dvec2& a = points_[triangles_[corner].x];
        const glm::dvec2& b = points_[corner];
        const glm::dvec2& c = points_[triangles_[corner].z];
        // A repeated corner or a spike can go; one on a straight edge must stay, or a crack opens.
        if (turnAt(corner) == 0) return glm::dot(b - a, c - b) <= 0;
        return turnAt(corner) > 0 && std::ranges::none_of(dents_, [&](uint32_t dent) {
                   const glm::dvec2& p = points_[dent];
                   return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                          p != a && p != b && p != c && has(dent);
               });
    }

    glm::uvec3 cut(uint32_t corner) {
        const glm::uvec3 triangle = triangles_[corner];
        triangles_[triangle.x].z = triangle.z;
        triangles_[triangle.z].x = triangle.x;
        return triangle;
    }

private:
    double turnAt(uint32_t corner) const {
        return turn(points_[triangles_[corner].x], points_[corner], points_[triangles_[corner].z]);
    }

    std::vector<glm::dvec2> points_;
    std::vector<glm::uvec3> triangles_;
    std::vector<uint32_t> dents_;  // the corners that did not turn left at the start
};

}  // namespace

glm::dvec3 polygonNormal(std::span<const glm::dvec3> corners) {
    glm::dvec3 normal(0.0);
    for (size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    return normal;
}

// Ear clipping (Meisters 1975, Polygons have ears). A cut changes only whether its two neighbours
// are ears, so at most 3n corners are tried, each against every dent.
std::vector<glm::uvec3> triangulate(std::span<const glm::dvec3> corners) {
    if (corners.size() == 3) return {{0, 1, 2}};
    Ring ring(flatten(corners));
    std::vector<glm::uvec3> triangles;
    const size_t wanted = corners.size() - 2;
    uint32_t hub = 0;

    if (!ring.isConvex()) {
        if (corners.size() > limits::kConcaveCorners) {
            refuse("a concave face has {} corners; the limit is {}", corners.size(),
                   limits::kConcaveCorners);
        }
        std::vector<uint32_t> queue(corners.size());
        std::iota(queue.begin(), queue.end(), 0u);
        for (size_t i = 0; i < queue.size() && triangles.size() < wanted; ++i) {
            if (!ring.has(queue[i]) || !ring.isEar(queue[i])) continue;
            const glm::uvec3 ear = triangles.emplace_back(ring.cut(queue[i]));
            queue.insert(queue.end(), {ear.x, ear.z});
            hub = ear.x;
        }
    }
    // What is left is convex, has no area, or crosses itself and so has no right answer.
    while (triangles.size() < wanted) triangles.push_back(ring.cut(ring.triangleAt(hub).z));
    return triangles;
}

}  // namespace raypool::importer
