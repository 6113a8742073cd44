#include "support/chi_square.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>

namespace raypool::test {
namespace {

using std::numbers::pi;

// Twice the textbook's 5, since kSignificance lies far out in the tail.
constexpr double kLeastExpected = 10;

struct Cell {
    double observed = 0;
    double expected = 0;
};

// Merges the rarest cells until each expects kLeastExpected.
std::vector<Cell> poolRareCells(std::vector<Cell> cells) {
    std::ranges::stable_sort(cells, {}, &Cell::expected);
    std::vector<Cell> pooled(1);
    for (const Cell& cell : cells) {
        if (pooled.back().expected >= kLeastExpected) pooled.emplace_back();
        pooled.back().observed += cell.observed;
        pooled.back().expected += cell.expected;
    }
    return pooled;
}

// For whole degrees of freedom the tail is a finite sum (Abramowitz and Stegun 26.4.4 and 26.4.5).
double chiSquareTail(double statistic, size_t degreesOfFreedom) {
    if (statistic == 0) return 1;
    const double x = statistic / 2;
    double tail = degreesOfFreedom % 2 == 1 ? std::erfc(std::sqrt(x)) : 0.0;
    for (size_t k = degreesOfFreedom % 2; k < degreesOfFreedom; k += 2) {
        const double a = static_cast<double>(k) / 2;
        tail += std::exp(a * std::log(x) - x - std::lgamma(a + 1));
    }
    return tail;
}

size_t cellOf(const glm::dvec3& direction, const SphereGrid& grid) {
    const double down = std::atan2(std::hypot(direction.x, direction.y), direction.z) / pi;
    const double around = 0.5 + std::atan2(direction.y, direction.x) / (2 * pi);
    return std::min(static_cast<uint32_t>(down * grid.rows), grid.rows - 1) * grid.columns +
           std::min(static_cast<uint32_t>(around * grid.columns), grid.columns - 1);
}

std::vector<double> chancesOfCells(std::span<const double> densityAtProbes,
                                   const SphereGrid& grid) {
    const uint32_t height = grid.rows * grid.probesPerSide;
    const uint32_t width = grid.columns * grid.probesPerSide;
    assert(densityAtProbes.size() == size_t{width} * height);
    // The probes can miss a sliver of the density, so no cell is taken to be impossible.
    std::vector<double> chances(grid.rows * grid.columns, 1e-20);
    for (uint32_t y = 0; y < height; ++y) {
        const double solidAngle =
            2 * pi / width * (std::cos(pi * y / height) - std::cos(pi * (y + 1) / height));
        for (uint32_t x = 0; x < width; ++x) {
            chances[y / grid.probesPerSide * grid.columns + x / grid.probesPerSide] +=
                densityAtProbes[y * width + x] * solidAngle;
        }
    }
    return chances;
}

}  // namespace

double chiSquarePValue(std::span<const double> observed, std::span<const double> expected) {
    assert(observed.size() == expected.size());
    std::vector<Cell> cells;
    for (size_t i = 0; i < observed.size(); ++i) {
        if (!std::isfinite(expected[i]) || expected[i] < 0) return 0;
        if (expected[i] == 0 && observed[i] > 0) return 0;
        if (expected[i] > 0) cells.push_back({observed[i], expected[i]});
    }
    cells = poolRareCells(std::move(cells));
    double statistic = 0;
    for (const Cell& cell : cells) {
        statistic += std::pow(cell.observed - cell.expected, 2) / cell.expected;
    }
    return chiSquareTail(statistic, std::max<size_t>(cells.size() - 1, 1));
}

double discretePValue(std::span<const uint32_t> draws, std::span<const double> weights) {
    std::vector<double> observed(weights.size());
    for (const uint32_t index : draws) {
        if (index >= observed.size()) return 0;
        ++observed[index];
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<double> expected(weights.begin(), weights.end());
    for (double& count : expected) count *= static_cast<double>(draws.size()) / total;
    return chiSquarePValue(observed, expected);
}

std::vector<glm::dvec3> SphereGrid::probes() const {
    const uint32_t height = rows * probesPerSide;
    const uint32_t width = columns * probesPerSide;
    std::vector<glm::dvec3> directions;
    for (uint32_t y = 0; y < height; ++y) {
        const double theta = pi * (y + 0.5) / height;
        for (uint32_t x = 0; x < width; ++x) {
            const double phi = 2 * pi * (x + 0.5) / width - pi;
            directions.emplace_back(std::sin(theta) * std::cos(phi),
                                    std::sin(theta) * std::sin(phi), std::cos(theta));
        }
    }
    return directions;
}

double directionPValue(std::span<const glm::dvec3> draws, std::span<const double> densityAtProbes,
                       const SphereGrid& grid) {
    std::vector<double> expected = chancesOfCells(densityAtProbes, grid);
    std::vector<double> observed(expected.size());
    double failures = 0;
    for (const glm::dvec3& direction : draws) {
        if (!std::isfinite(direction.x + direction.y + direction.z)) return 0;
        ++(direction == glm::dvec3(0) ? failures : observed[cellOf(direction, grid)]);
    }
    // Without failures, the remainder is only the error of the midpoint rule.
    if (failures > 0) {
        const double remainder = 1 - std::accumulate(expected.begin(), expected.end(), 0.0);
        observed.push_back(failures);
        expected.push_back(std::max(remainder, 1e-20));
    }
    for (double& count : expected) count *= static_cast<double>(draws.size());
    return chiSquarePValue(observed, expected);
}

double directionPValue(uint32_t drawCount, const std::function<glm::dvec3()>& draw,
                       const std::function<double(const glm::dvec3&)>& density,
                       const SphereGrid& grid) {
    std::vector<glm::dvec3> draws(drawCount);
    std::ranges::generate(draws, std::cref(draw));
    std::vector<double> densities;
    for (const glm::dvec3& probe : grid.probes()) densities.push_back(density(probe));
    return directionPValue(draws, densities, grid);
}

}  // namespace raypool::test
