#include "pack/albedos.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "interop/material.h"

namespace raypool::pack {
namespace {

constexpr uint32_t kSide = interop::kAlbedoTableSide;

// A Fibonacci lattice.
constexpr uint32_t kPoints = 987;
constexpr uint32_t kStride = 610;

struct Point {
    double height;  // in (0, 1), of the spherical cap from which visible normals are drawn
    double cosine;
    double sine;
    double weight;
};

// A smooth lobe loses its light in a thin tail at the cap's rim, so the points crowd there. The
// lobe is symmetric, so half the circle will do.
std::vector<Point> quadraturePoints() {
    std::vector<Point> points;
    for (uint32_t i = 0; i < kPoints; ++i) {
        const double t = (i + 0.5) / kPoints;
        const double angle = std::numbers::pi * (i * kStride % kPoints + 0.5) / kPoints;
        points.push_back({t * t, std::cos(angle), std::sin(angle), 2 * t / kPoints});
    }
    return points;
}

// Over visible normals, D V (n·l) divided by its density is the ratio of two masking terms.
glm::vec2 specularAlbedos(double cosView, double alpha, const std::vector<Point>& points) {
    const auto stretch = [&](const glm::dvec3& d) {
        return glm::dvec3(alpha * d.x, alpha * d.y, d.z);
    };
    const glm::dvec3 v(std::sqrt(1 - cosView * cosView), 0, cosView);
    const double viewLength = glm::length(stretch(v));
    const glm::dvec3 stretched = stretch(v) / viewLength;
    glm::dvec2 albedos(0.0);
    for (const Point& point : points) {
        const double z = point.height * (1 + stretched.z) - stretched.z;
        const double radius = std::sqrt(1 - z * z);
        const glm::dvec3 h = glm::normalize(
            stretch(stretched + glm::dvec3(radius * point.cosine, radius * point.sine, z)));
        const glm::dvec3 l = glm::reflect(-v, h);
        if (l.z <= 0) continue;
        const double masking =
            l.z * (v.z + viewLength) / (l.z * viewLength + v.z * glm::length(stretch(l)));
        const double slant = 1 - glm::dot(v, h);
        const double schlick = slant * slant * slant * slant * slant;
        albedos += point.weight * masking * glm::dvec2(1 - schlick, schlick);
    }
    return albedos;
}

// Just below what the shaders ask for, so that they interpolate between true values.
constexpr double kLeastSheenRoughness = 0.08;

// Over the hemisphere, with heights crowded at the horizon, where the lobe is.
double sheenAlbedo(double cosView, double alpha, const std::vector<Point>& points) {
    const double sinView = std::sqrt(1 - cosView * cosView);
    double sum = 0;
    for (const Point& point : points) {
        const double z = point.height;
        const double cosBetween = sinView * std::sqrt(1 - z * z) * point.cosine + cosView * z;
        const double sinSquared = 1 - (z + cosView) * (z + cosView) / (2 + 2 * cosBetween);
        const float peak = std::pow(static_cast<float>(std::max(sinSquared, 0.0)),
                                    static_cast<float>(0.5 / alpha));
        sum += point.weight * peak * z / (z + cosView - z * cosView);
    }
    return sum * (2 + 1 / alpha) / 4;
}

std::vector<glm::vec4> tabulate() {
    const std::vector<Point> points = quadraturePoints();
    std::vector<glm::vec4> table(kSide * kSide);
    tbb::parallel_for(0u, kSide * kSide, [&](uint32_t i) {
        const uint32_t row = i / kSide;
        const double rootCosine = i % kSide / (kSide - 1.0);
        const double roughness = row / (kSide - 1.0);
        const double cosView = std::max(rootCosine * rootCosine, 1e-6);
        table[i] = glm::vec4(
            specularAlbedos(cosView, std::max(roughness * roughness, 1e-4), points),
            sheenAlbedo(cosView, std::pow(std::max(roughness, kLeastSheenRoughness), 2), points),
            0);
    });
    return table;
}

}  // namespace

const std::vector<glm::vec4>& albedoTable() {
    static const std::vector<glm::vec4> table = tabulate();
    return table;
}

}  // namespace raypool::pack
