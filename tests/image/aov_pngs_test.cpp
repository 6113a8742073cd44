#include "image/aov_pngs.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "image/png_decode.hpp"

namespace raypool::image {
namespace {

std::vector<uint16_t> greysOf(const std::vector<uint8_t>& file) {
    const Decoded png = decodePng(file, Checksums::Verify);
    std::vector<uint16_t> greys(png.rgba.size() / 8);
    for (size_t i = 0; i < greys.size(); ++i) std::memcpy(&greys[i], &png.rgba[8 * i], 2);
    return greys;
}

TEST(AovPngs, AValueIsRoundedOrElseZeroAndCounted) {
    Image image{5, 1, std::vector<float>(20)};
    image.channels = {{"depth.Z", {0, 1e-9f, 0.2586f, 65.535f, 65.536f}},
                      {"id.object", {0, 1, 256, 65535, 65536}}};
    const std::vector<AovPng> pngs = aovPngsOf({"normal", "depth", "id"});
    EXPECT_THAT(greysOf(encodeAovPng(image, pngs[0], kMillimetre)),
                testing::ElementsAre(0, 1, 259, 65535, 0));
    EXPECT_THAT(greysOf(encodeAovPng(image, pngs[1], kMillimetre)),
                testing::ElementsAre(0, 1, 256, 65535, 0));
    EXPECT_THAT(lossInAovPng(image, pngs[0], kMillimetre), testing::HasSubstr("0 to 65.535 m"));
    EXPECT_THAT(lossInAovPng(image, pngs[1], kMillimetre), testing::StartsWith("1 pixels"));
    EXPECT_EQ(lossInAovPng(image, pngs[0], 0.01), "");
}

TEST(AovPngs, TheDepthScaleIsAMillimetreWhereThatSuits) {
    for (const double farthest : {0.0, 0.7, 65.5}) EXPECT_EQ(chooseDepthScale(farthest), 0.001);
    EXPECT_EQ(chooseDepthScale(0.6), 1e-5);
    EXPECT_EQ(chooseDepthScale(66), 0.01);
    EXPECT_EQ(chooseDepthScale(1e6), 100);
}

}  // namespace
}  // namespace raypool::image
