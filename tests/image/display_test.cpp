#include "image/display.hpp"

#include <cmath>
#include <limits>

#include "core/scratch.hpp"

namespace raypool::test {
namespace {

using image::applyToneCurve;

constexpr ToneCurve kCurves[] = {ToneCurve::Neutral, ToneCurve::Agx, ToneCurve::Aces,
                                 ToneCurve::None};

TEST(ToneCurve, EachRisesFromBlackToWhiteAndKeepsGreyGrey) {
    for (const ToneCurve curve : kCurves) {
        SCOPED_TRACE(static_cast<int>(curve));
        float last = applyToneCurve(curve, glm::vec3(0)).g;
        EXPECT_EQ(last, 0);
        for (int stop = -14; stop <= 39; ++stop) {
            const glm::vec3 shown = applyToneCurve(curve, glm::vec3(std::ldexp(1.0f, stop)));
            EXPECT_GE(shown.g, last - 1e-6f);
            EXPECT_NEAR(shown.r, shown.b, 0.5 / 255);
            last = shown.g;
        }
        EXPECT_GT(last, 0.99);
    }
}

// The promise of Khronos's curve: a base colour plus a 4% reflection is shown as that colour.
TEST(ToneCurve, NeutralShowsBaseColours) {
    const glm::vec3 base(0.7f, 0.3f, 0.05f);
    const glm::vec3 shown = applyToneCurve(ToneCurve::Neutral, base + 0.04f);
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(shown[c], base[c], 1e-6);
}

// Worked from the published formulas.
TEST(ToneCurve, HasThePublishedValues) {
    EXPECT_NEAR(applyToneCurve(ToneCurve::Neutral, glm::vec3(1)).g, 1 - 0.24 * 0.24 / 0.44, 1e-6);
    EXPECT_NEAR(applyToneCurve(ToneCurve::Neutral, glm::vec3(0.04f)).g, 0.01, 1e-6);
    EXPECT_NEAR(applyToneCurve(ToneCurve::Aces, glm::vec3(0.18f)).g, 0.1056, 1e-4);
    // AgX's sigmoid passes through 0.5 at a grey of 0.18; the polynomial is within 1% of that.
    EXPECT_NEAR(std::pow(applyToneCurve(ToneCurve::Agx, glm::vec3(0.18f)).g, 1 / 2.2), 0.5, 0.005);
}

TEST(Display, ValuesThatAreNoLightShowAsBlackOrWhite) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    const Image picture{2, 1, {NAN, -1, -kInfinity, 1, kInfinity, 3e38f, kInfinity, 1}};
    for (const ToneCurve curve : kCurves) {
        EXPECT_THAT(image::toDisplayBytes(picture, {0, curve}),
                    testing::ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
    }
}

TEST(Compare, FollowsItsDefinitionsAndIgnoresAlpha) {
    const Image truth{2, 1, {1, 1, 1, 1, 0, 0, 0, 1}};
    const Image picture{2, 1, {1.5f, 1, 1, 0, 0, 0, 0.25f, 0}};
    const ImageDifference difference = compareImages(picture, truth);
    EXPECT_DOUBLE_EQ(difference.rmse, std::sqrt((0.25 + 0.0625) / 6));
    EXPECT_DOUBLE_EQ(difference.relativeMse, (0.25 / 1.01 + 0.0625 / 0.01) / 6);
    EXPECT_DOUBLE_EQ(difference.bias, 0.25);

    const Image black{1, 1, {0, 0, 0, 1}};
    EXPECT_EQ(compareImages(black, black).bias, 0);
    EXPECT_THAT([&] { compareImages(black, truth); },
                isRefused(ErrorCode::InvalidArgument, "1x1 and 2x1"));
}

TEST(Compare, TheMapIsBlackWhereImagesAgree) {
    const Image map = drawDifference({3, 1, {1, 1, 1, 1, 9, 9, 9, 1, NAN, 1, 1, 1}},
                                     {3, 1, std::vector<float>(12, 1)});
    EXPECT_THAT(map.rgba, testing::Pointwise(testing::FloatEq(), {0.f, 0.f, 0.f, 1.f, 1.f, 1.f, 1.f,
                                                                  1.f, 1.f, 1.f, 1.f, 1.f}));
}

}  // namespace
}  // namespace raypool::test
