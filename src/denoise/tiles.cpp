#include "denoise/tiles.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace raypool::denoiser {
namespace {

uint32_t alignUp(uint32_t length) {
    return divideUp(length, kTileAlignment) * kTileAlignment;
}

// One side of a picture, cut into equal parts.
struct Side {
    uint32_t length;
    uint32_t parts = 1;

    uint32_t step() const { return alignUp(divideUp(length, parts)); }
    uint32_t longestTile() const {
        return std::min(step() + std::min(parts - 1, 2u) * kTileOverlap, alignUp(length));
    }
    bool canBeCut() const { return step() > kTileOverlap; }
};

}  // namespace

std::vector<interop::DenoiseTile> planTiles(const glm::uvec2& size, uint32_t views,
                                            uint32_t mostPixels) {
    Side across{size.x};
    Side down{size.y};
    const auto pixels = [&] { return uint64_t{across.longestTile()} * down.longestTile(); };
    while (pixels() > mostPixels) {
        Side& longer = across.step() > down.step() ? across : down;
        if (!longer.canBeCut()) break;
        ++longer.parts;
    }
    const auto together = static_cast<uint32_t>(std::max<uint64_t>(mostPixels / pixels(), 1));

    const glm::uvec2 step(across.step(), down.step());
    const glm::uvec2 padded(alignUp(size.x), alignUp(size.y));
    std::vector<interop::DenoiseTile> tiles;
    for (uint32_t view = 0; view < views; view += together) {
        for (glm::uvec2 from(0); from.y < size.y; from.y += step.y) {
            for (from.x = 0; from.x < size.x; from.x += step.x) {
                const glm::uvec2 origin = from - glm::min(from, kTileOverlap);
                tiles.push_back({origin, glm::min(from + step + kTileOverlap, padded) - origin,
                                 from, glm::min(step, size - from), view,
                                 std::min(together, views - view)});
            }
        }
    }
    return tiles;
}

}  // namespace raypool::denoiser
