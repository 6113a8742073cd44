#include "pack/sky.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "pack/alias_table.hpp"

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

std::vector<double> cellPowers(const Sky& sky) {
    std::vector<std::vector<Share>> columns;
    for (uint32_t x = 0; x < sky.cells.x; ++x) {
        columns.push_back(sharesOfCell(x, sky.cells.x, sky.size.x));
    }
    const glm::ivec2 size(sky.size);
    std::vector<double> powers(size_t{sky.cells.x} * sky.cells.y);
    tbb::parallel_for(0u, sky.cells.y, [&](uint32_t y) {
        const double sinPolar = std::sin(std::numbers::pi * (y + 0.5) / sky.cells.y);
        for (const Share& row : sharesOfCell(y, sky.cells.y, sky.size.y)) {
            const glm::vec3* texels = &sky.texels[std::clamp(row.texel, 0, size.y - 1) * size.x];
            for (uint32_t x = 0; x < sky.cells.x; ++x) {
                for (const Share& column : columns[x]) {
                    const glm::vec3& texel = texels[(column.texel + size.x) % size.x];
                    powers[y * sky.cells.x + x] +=
                        sinPolar * row.weight * column.weight * (texel.r + texel.g + texel.b);
                }
            }
        }
    });
    return powers;
}

}  // namespace

Sky packSky(const Image& map) {
    const glm::uvec2 size(map.width, map.height);
    Sky sky{.size = size, .cells = glm::min(size, kMaxCells)};
    sky.texels.reserve(map.rgba.size() / 4);
    for (size_t i = 0; i < map.rgba.size(); i += 4) {
        sky.texels.emplace_back(map.rgba[i], map.rgba[i + 1], map.rgba[i + 2]);
    }
    sky.table = buildAliasTable(cellPowers(sky));
    return sky;
}

}  // namespace raypool::pack
