#include "denoise/tiles.hpp"

#include <gtest/gtest.h>

namespace raypool::test {
namespace {

TEST(Tiles, FitTheirMemoryAndKeepAsManyPixelsAsThereAre) {
    constexpr uint32_t kMostPixels = 512 * 512;
    constexpr uint32_t kViews = 70;
    for (const glm::uvec2 size : {glm::uvec2(1), {64, 64}, {513, 512}, {1, 16384}, {16384, 9001}}) {
        uint64_t kept = 0;
        for (const interop::DenoiseTile& tile : denoiser::planTiles(size, kViews, kMostPixels)) {
            ASSERT_LE(tile.size.x * tile.size.y * tile.views, kMostPixels);
            ASSERT_LE(tile.firstView + tile.views, kViews);
            ASSERT_LE(tile.keptFrom.x + tile.keptSize.x, size.x);
            ASSERT_LE(tile.keptFrom.y + tile.keptSize.y, size.y);
            kept += uint64_t{tile.keptSize.x} * tile.keptSize.y * tile.views;
        }
        EXPECT_EQ(kept, uint64_t{size.x} * size.y * kViews) << size.x << 'x' << size.y;
    }
    EXPECT_EQ(denoiser::planTiles({64, 64}, kViews, kMostPixels).size(), 2);
}

}  // namespace
}  // namespace raypool::test
