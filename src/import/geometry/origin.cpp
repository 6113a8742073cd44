#include "import/geometry/origin.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

#include "core/limits.hpp"

namespace raypool::importer {
namespace {

// The value of `measure` below which this share of the points lie.
template <typename Measure>
double quantileOf(std::vector<glm::dvec3>& points, double share, Measure measure) {
    const auto rank = static_cast<ptrdiff_t>(share * static_cast<double>(points.size()));
    std::ranges::nth_element(points, points.begin() + rank, {}, measure);
    return measure(points[rank]);
}

// How far a coordinate is from the nearest float. It does not convert to one and back, since GCC
// 12's vectoriser leaves out such a pair of conversions.
double roundingOf(double coordinate) {
    int exponent = 0;
    const double mantissa = std::frexp(coordinate, &exponent);
    return std::ldexp(std::abs(std::remainder(mantissa, 0x1p-24)), exponent);
}

}  // namespace

// Quantiles, so that a stray face at (0, 0, 0) changes nothing.
glm::dvec3 chooseOrigin(size_t cornerCount, const std::function<glm::dvec3(size_t)>& cornerAt) {
    constexpr size_t kSamples = 4096;
    std::vector<glm::dvec3> points;
    double rounding = 0;
    for (size_t i = 0; i < cornerCount; i += cornerCount / kSamples + 1) {
        const glm::dvec3 p = cornerAt(i);
        if (!(glm::length(p) <= 2 * limits::kCoordinate)) continue;
        points.push_back(p);
        rounding = std::max({rounding, roundingOf(p.x), roundingOf(p.y), roundingOf(p.z)});
    }
    glm::dvec3 middle(0.0);
    if (points.empty()) return middle;
    for (int axis = 0; axis < 3; ++axis) {
        middle[axis] = quantileOf(points, 0.5, [=](const glm::dvec3& p) { return p[axis]; });
    }
    const double radius =
        quantileOf(points, 0.9, [&](const glm::dvec3& p) { return glm::distance(p, middle); });
    constexpr double kFarRadii = 64;
    constexpr double kUnseenShare = 0x1p-18;  // of the radius
    const bool coarse =
        glm::length(middle) > kFarRadii * radius && rounding > kUnseenShare * radius;
    return coarse ? middle : glm::dvec3(0.0);
}

}  // namespace raypool::importer
