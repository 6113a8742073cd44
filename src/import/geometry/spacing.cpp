#include "import/geometry/spacing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <span>
#include <tuple>

namespace raypool::importer {
namespace {

constexpr size_t kNeighbours = 6;

// The points are sorted by x, so the search can stop where that alone is too far.
double distanceToNeighbours(std::span<const glm::dvec3> points, size_t own) {
    std::array<double, kNeighbours> nearest{};  // squared, and rising
    nearest.fill(std::numeric_limits<double>::infinity());
    const auto visit = [&](size_t other) {
        const glm::dvec3 step = points[other] - points[own];
        double squared = glm::dot(step, step);
        if (squared < nearest.back()) {
            for (double& kept : nearest) {
                if (squared < kept) std::swap(squared, kept);
            }
        }
        return step.x * step.x < nearest.back();
    };
    bool left = true;
    bool right = true;
    for (size_t step = 1; left || right; ++step) {
        left = left && step <= own && visit(own - step);
        right = right && own + step < points.size() && visit(own + step);
    }
    return std::sqrt(nearest[std::min(kNeighbours, points.size() - 1) - 1]);
}

}  // namespace

double measureSpacing(std::vector<glm::dvec3> points) {
    // A wall or a floor would put all its points at one x, but hardly any lies across this way.
    const glm::dvec3 along = glm::normalize(glm::dvec3(1, 0.754877666, 0.569840291));
    const glm::dvec3 across = glm::normalize(glm::cross(along, glm::dvec3(0, 0, 1)));
    const glm::dvec3 third = glm::cross(along, across);
    for (glm::dvec3& p : points) p = {glm::dot(p, along), glm::dot(p, across), glm::dot(p, third)};
    std::sort(points.begin(), points.end(), [](const glm::dvec3& a, const glm::dvec3& b) {
        return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
    });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) return 0;

    constexpr size_t kSamples = 255;
    std::vector<double> distances(std::min(kSamples, points.size()));
    for (size_t i = 0; i < distances.size(); ++i)
        distances[i] =
            distanceToNeighbours(points, (2 * i + 1) * points.size() / (2 * distances.size()));
    std::ranges::sort(distances);
    return distances[distances.size() / 2];
}

}  // namespace raypool::importer
