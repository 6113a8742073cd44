#include "pack/environment.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <numeric>

#include "pack/cumulative_table.hpp"

namespace raypool::pack {
namespace {

// Finer cells would cost more in cache misses than they save in noise.
constexpr glm::uvec2 kMaxCells(2048, 1024);

struct Share {
    int texel;  // may lie one past either end
    double weight;
};

// What each texel on one axis gives to the mean of the bilinear filter over a cell. Choosing cells
// by their texels alone would never sample the glow that the filter spreads about a bright one.
std::vector<Share> sharesOfCell(uint32_t cell, uint32_t cells, uint32_t texels) {
    const double from = 1.0 * cell * texels / cells - 0.5;
    const double to = (cell + 1.0) * texels / cells - 0.5;
    const auto tentUpTo = [](double x) {
        x = std::clamp(x, -1.0, 1.0);
        return x - 0.5 * x * std::abs(x);
    };
    std::vector<Share> shares;
    for (auto texel = static_cast<int>(std::floor(from)); texel <= std::ceil(to); ++texel) {
        shares.push_back({texel, tentUpTo(to - texel) - tentUpTo(from - texel)});
    }
    return shares;
}

// In proportion to the solid angle.
double cellSize(size_t row, glm::uvec2 cells) {
    return std::sin(std::numbers::pi * (static_cast<double>(row) + 0.5) / cells.y);
}

std::vector<double> cellPowers(const EnvironmentLight& environment, const Image& map) {
    std::vector<std::vector<Share>> columns(environment.cells.x);
    for (uint32_t x = 0; x < environment.cells.x; ++x) {
        columns[x] = sharesOfCell(x, environment.cells.x, environment.size.x);
    }
    const glm::ivec2 size(environment.size);
    std::vector<double> powers(size_t{environment.cells.x} * environment.cells.y);
    tbb::parallel_for(0u, environment.cells.y, [&](uint32_t y) {
        const double area = cellSize(y, environment.cells);
        for (const Share& row : sharesOfCell(y, environment.cells.y, environment.size.y)) {
            const float* texels =
                &map.rgba[size_t{4} * std::clamp(row.texel, 0, size.y - 1) * size.x];
            for (uint32_t x = 0; x < environment.cells.x; ++x) {
                for (const Share& column : columns[x]) {
                    const float* rgb = &texels[size_t{4} * ((column.texel + size.x) % size.x)];
                    powers[y * environment.cells.x + x] +=
                        area * row.weight * column.weight * (rgb[0] + rgb[1] + rgb[2]);
                }
            }
        }
    });
    return powers;
}

// The BSDF's samples find even light well, so the table's go to what stands above the mean
// (Karlík, Šik, Vévoda, Skřivan and Křivánek 2019). The floor keeps an even map's table even.
void subtractMean(std::span<double> powers, glm::uvec2 cells) {
    constexpr double kLeastShare = 1.0 / 32;
    double sphere = 0;
    for (size_t y = 0; y < cells.y; ++y) sphere += cells.x * cellSize(y, cells);
    const double mean = std::accumulate(powers.begin(), powers.end(), 0.0) / sphere;
    for (size_t y = 0; y < cells.y; ++y) {
        const double even = mean * cellSize(y, cells);
        for (double& power : powers.subspan(y * cells.x, cells.x)) {
            power = std::max(power - even, kLeastShare * power);
        }
    }
}

std::vector<interop::CumulativeSlot> tablesOf(std::span<const double> powers, glm::uvec2 cells) {
    std::vector<interop::CumulativeSlot> slots(powers.size() + cells.y);
    const std::span all(slots);
    std::vector<double> rowPowers(cells.y);
    tbb::parallel_for(size_t{0}, rowPowers.size(), [&](size_t y) {
        rowPowers[y] = fillCumulativeTable(powers.subspan(y * cells.x, cells.x),
                                           all.subspan(y * cells.x, cells.x));
    });
    const std::span rows = all.last(cells.y);
    if (fillCumulativeTable(rowPowers, rows) == 0) return {};
    for (size_t i = 0; i < powers.size(); ++i)
        slots[i].probability *= rows[i / cells.x].probability;
    return slots;
}

}  // namespace

EnvironmentLight packEnvironment(const Image& map, EnvironmentDraws draws) {
    const glm::uvec2 size(map.width, map.height);
    EnvironmentLight environment{.size = size, .cells = glm::min(size, kMaxCells)};
    std::vector<double> powers = cellPowers(environment, map);
    if (draws == EnvironmentDraws::BesideBsdf) subtractMean(powers, environment.cells);
    environment.table = tablesOf(powers, environment.cells);
    return environment;
}

}  // namespace raypool::pack
