#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "api/live.hpp"
#include "image/display.hpp"
#include "viewer/shared_device.hpp"

namespace raypool::live {
namespace {

class Painted : public testing::Test {
protected:
    std::vector<uint8_t> bytesOf(const Image& picture, const glm::uvec2& size,
                                 const DisplaySettings& display, Showing showing = Showing::Light,
                                 bool blueFirst = false, const glm::uvec2& shape = {}) {
        canvas_.take(picture,
                     {.size = {picture.width, picture.height}, .showing = showing, .shape = shape});
        canvas_.paint(size, display, blueFirst);
        std::vector<uint8_t> bytes = queue_.download<uint8_t>(canvas_.painted());
        bytes.resize(size_t{4} * size.x * size.y);
        return bytes;
    }

private:
    gpu::Queue queue_{test::sharedDevice()};
    Canvas canvas_{test::sharedDevice()};
};

// From black to far past white, saturated colours among them, with every alpha or none.
Image everyLight(bool opaque, bool tinted) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit;
    Image picture{64, 64, {0, 0, 0, 1, 1e30f, 1e30f, 1e30f, 1, 1e30f, 0, 0, 1}};
    while (picture.rgba.size() < size_t{4} * 64 * 64) {
        const float alpha = opaque ? 1 : std::max(1.2f * unit(random) - 0.2f, 0.0f);
        const float scale = alpha * std::exp2(24 * unit(random) - 14);
        for (int c = 0; c < 3; ++c) picture.rgba.push_back(scale * std::pow(unit(random), 3.0f));
        picture.rgba.push_back(alpha);
    }
    for (size_t i = 3; tinted && i < picture.rgba.size(); i += 4) {
        const float mean = 1 - picture.rgba[i];
        const float spread = unit(random) * std::min(mean, 1 - mean);
        picture.transmittance.insert(picture.transmittance.end(),
                                     {mean + spread, mean, mean - spread});
    }
    return picture;
}

TEST_F(Painted, LightHasTheBytesOfItsPng) {
    constexpr std::array kSky{0.1f, 0.5f, 1.0f};
    for (const ToneCurve curve :
         {ToneCurve::Neutral, ToneCurve::Agx, ToneCurve::Aces, ToneCurve::None}) {
        for (const auto& [picture, display] :
             {std::pair(everyLight(true, false), DisplaySettings{0, curve}),
              std::pair(everyLight(false, false), DisplaySettings{2.5f, curve, kSky}),
              std::pair(everyLight(false, true), DisplaySettings{-1, curve, kSky})}) {
            SCOPED_TRACE(static_cast<int>(curve));
            const std::vector<uint8_t> png = image::toDisplayBytes(picture, display);
            const std::vector<uint8_t> screen = bytesOf(picture, {64, 64}, display);
            // The two may round a value that lies on the border of two bytes differently.
            size_t differing = 0;
            for (size_t i = 0; i < png.size(); ++i) {
                ASSERT_NEAR(screen[i], png[i], 1) << "value " << i;
                differing += screen[i] != png[i];
            }
            EXPECT_LT(differing, png.size() / 200);
        }
    }
}

TEST_F(Painted, ACoarsePictureFillsEveryPixelInEitherByteOrder) {
    const Image picture{2, 1, {1, 0, 0, 1, 0, 1, 0, 1}};
    for (const bool blueFirst : {false, true}) {
        const auto bytes =
            bytesOf(picture, {7, 3}, {.toneCurve = ToneCurve::None}, Showing::Light, blueFirst);
        for (size_t i = 0; i < 21; ++i) {
            EXPECT_EQ(bytes[4 * i + (blueFirst ? 2 : 0)], i % 7 < 3 ? 255 : 0) << i;
            EXPECT_EQ(bytes[4 * i + 1], i % 7 < 3 ? 0 : 255) << i;
        }
    }
}

TEST_F(Painted, APictureWithAShapeLiesBetweenBlackBars) {
    const auto bytes = bytesOf({1, 1, {1, 1, 1, 1}}, {6, 2}, {.toneCurve = ToneCurve::None},
                               Showing::Light, false, {50, 50});
    for (size_t i = 0; i < 12; ++i) EXPECT_EQ(bytes[4 * i], i % 6 / 2 == 1 ? 255 : 0) << i;
}

TEST_F(Painted, WorkRunsFromBlueThroughGreenToRed) {
    const std::vector<uint8_t> ramp{0, 0, 255, 255, 0, 255, 0, 255, 255, 0, 0, 255};
    const auto row = [](float a, float b, float c) {
        return Image{3, 1, {a, a, a, 1, b, b, b, 1, c, c, c, 1}};
    };
    EXPECT_EQ(bytesOf(row(0, 0.5f, 1), {3, 1}, {}, Showing::LanesBusy), ramp);
    EXPECT_EQ(bytesOf(row(kLeastCost, 16, kMostCost), {3, 1}, {}, Showing::Cost), ramp);
}

}  // namespace
}  // namespace raypool::live
