#include "render/worths.hpp"

#include <algorithm>
#include <cmath>

namespace raypool::render {
namespace {

// The mean, but with lamps and the sun held to some times the geometric mean.
double levelOf(std::span<const interop::TileSums> tiles) {
    double logs = 0;
    double litTiles = 0;
    for (const interop::TileSums& tile : tiles) {
        if (tile.light <= 0) continue;
        logs += std::log(tile.light);
        ++litTiles;
    }
    if (litTiles == 0) return 0;
    const double brightest = 16 * std::exp(logs / litTiles);
    double sum = 0;
    for (const interop::TileSums& tile : tiles) sum += std::min<double>(tile.light, brightest);
    return sum / litTiles;
}

}  // namespace

Worths worthsOf(std::span<const interop::TileSums> tiles, uint32_t columns, uint32_t paths) {
    // The eye minds relative error, down to a floor.
    constexpr double kDarkest = 0.4;
    const double level = levelOf(tiles) / paths;
    if (!(level > 1e-20 && level < 1e20)) return {};
    // What is seen directly has no noise, and says nothing of the dark frame of a bright window.
    std::vector<double> squares;
    for (const interop::TileSums& tile : tiles) {
        const double light = tile.scatteredLight / std::max(tile.scatteringPaths, 1.0f) / level;
        squares.push_back(1 / (light * light + kDarkest * kDarkest));
    }
    // A mean of squares over the neighbours lets the dark side of an edge decide.
    Worths worths{static_cast<float>(level)};
    const auto rows = static_cast<uint32_t>(tiles.size() / columns);
    for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
        const glm::uvec2 place(tile % columns, tile / columns);
        double sum = 0;
        double weight = 0;
        for (uint32_t y = std::max(place.y, 1u) - 1; y < std::min(place.y + 2, rows); ++y) {
            for (uint32_t x = std::max(place.x, 1u) - 1; x < std::min(place.x + 2, columns); ++x) {
                sum += tiles[y * columns + x].scatteringPaths * squares[y * columns + x];
                weight += tiles[y * columns + x].scatteringPaths;
            }
        }
        worths.ofTiles.push_back(weight > 0 ? static_cast<float>(std::sqrt(sum / weight)) : 1);
    }
    return worths;
}

}  // namespace raypool::render
