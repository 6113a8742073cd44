#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

// Pearson's test of a sampler against its density. Each function returns a p-value: the chance that
// a correct sampler would fit as badly.
namespace raypool::test {

// A correct sampler falls below this once in 100,000 tests.
constexpr double kSignificance = 1e-5;

// Both are counts, cell by cell. Cells that expect too few for the test's approximation are
// pooled, and any count in a cell that expects none gives 0.
double chiSquarePValue(std::span<const double> observed, std::span<const double> expected);

// Whether `draws` yield each index i with the chance weights[i] / sum of weights.
double discretePValue(std::span<const uint32_t> draws, std::span<const double> weights);

// Cells of equal steps in the angle from +Z and in the angle about it. A density is integrated
// over a cell by the midpoint rule, so sharp lobes and steps need more probes.
struct SphereGrid {
    uint32_t rows = 16;
    uint32_t columns = 32;
    uint32_t probesPerSide = 16;  // of one cell

    // The directions at which directionPValue needs the density.
    std::vector<glm::dvec3> probes() const;
};

// Whether the unit vectors `draws` follow a density per solid angle, given at grid.probes(). A zero
// vector is a failed draw, and the density then integrates to less than 1.
double directionPValue(std::span<const glm::dvec3> draws, std::span<const double> densityAtProbes,
                       const SphereGrid& grid = {});

// The same, for a sampler and a density that run on the CPU.
double directionPValue(uint32_t drawCount, const std::function<glm::dvec3()>& draw,
                       const std::function<double(const glm::dvec3&)>& density,
                       const SphereGrid& grid = {});

}  // namespace raypool::test
