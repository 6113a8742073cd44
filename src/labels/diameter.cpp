#include "labels/diameter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>
#include <vector>

#include "core/bounds.hpp"

// Branch and bound over pairs of a k-d tree's nodes, after Har-Peled 2001.
namespace raypool::labels {
namespace {

constexpr size_t kLeafPoints = 8;

double squareOf(const glm::dvec3& vector) {
    return glm::dot(vector, vector);
}

// Its children are made when they are first needed, which most never are.
struct Cluster {
    explicit Cluster(std::span<glm::dvec3> own) : points(own), lo(own[0]), hi(own[0]) {
        for (const glm::dvec3& point : points) {
            lo = glm::min(lo, point);
            hi = glm::max(hi, point);
            squaredRadius = std::max(squaredRadius, squareOf(point));
        }
    }

    void split() {
        if (left) return;
        const glm::dvec3 extent = hi - lo;
        const int axis = extent.x >= std::max(extent.y, extent.z) ? 0
                         : extent.y >= extent.z                   ? 1
                                                                  : 2;
        const auto half = static_cast<ptrdiff_t>(points.size() / 2);
        std::nth_element(
            points.begin(), points.begin() + half, points.end(),
            [&](const glm::dvec3& a, const glm::dvec3& b) { return a[axis] < b[axis]; });
        left = std::make_unique<Cluster>(points.first(half));
        right = std::make_unique<Cluster>(points.subspan(half));
    }

    std::span<glm::dvec3> points;
    glm::dvec3 lo;
    glm::dvec3 hi;
    double squaredRadius = 0;  // about the origin
    std::unique_ptr<Cluster> left;
    std::unique_ptr<Cluster> right;
};

// Of the squared distance between a point of each. The boxes alone rule out little of a ball, so
// it also uses |p - q|² = 2|p|² + 2|q|² - |p + q|².
double boundOf(const Cluster& a, const Cluster& b) {
    const glm::dvec3 leastSum = glm::clamp(glm::dvec3(0), a.lo + b.lo, a.hi + b.hi);
    return std::min(squareOf(glm::max(a.hi - b.lo, b.hi - a.lo)),
                    2 * (a.squaredRadius + b.squaredRadius) - squareOf(leastSum));
}

void raiseToFarthest(Cluster& a, Cluster& b, double& squared) {
    if (a.points.size() < b.points.size()) return raiseToFarthest(b, a, squared);
    if (boundOf(a, b) <= squared) return;
    if (a.points.size() <= kLeafPoints) {
        for (const glm::dvec3& p : a.points) {
            for (const glm::dvec3& q : b.points) squared = std::max(squared, squareOf(p - q));
        }
        return;
    }
    a.split();
    const bool isLeftFirst = boundOf(*a.left, b) >= boundOf(*a.right, b);
    raiseToFarthest(isLeftFirst ? *a.left : *a.right, b, squared);
    raiseToFarthest(isLeftFirst ? *a.right : *a.left, b, squared);
}

}  // namespace

double diameterOf(std::span<const glm::vec3> points) {
    if (points.empty()) return 0;
    Bounds box;
    for (const glm::vec3& point : points) box.grow(point);
    std::vector<glm::dvec3> centred;
    centred.reserve(points.size());
    for (const glm::vec3& point : points)
        centred.push_back(glm::dvec3(point) - glm::dvec3(box.centre()));
    Cluster all(centred);
    double squared = 0;
    raiseToFarthest(all, all, squared);
    return std::sqrt(squared);
}

}  // namespace raypool::labels
