#include "image/display.hpp"

#include <cmath>
#include <limits>

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "image/pixels.hpp"
#include "image/seal.hpp"

namespace raypool::test {
namespace {

using testing::ElementsAre;

glm::vec3 applyToneCurve(ToneCurve curve, const glm::vec3& light) {
    return interop::applyToneCurve(static_cast<uint32_t>(curve), light);
}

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
                    ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
    }
}

// Red glass, amber glass with a reflection, a solid grey and nothing.
const Image kGlasses{
    .width = 4,
    .height = 1,
    .rgba = {0, 0, 0, 2.0f / 3, 0.1f, 0.1f, 0.1f, 0.5f, 0.5f, 0.5f, 0.5f, 1, 0, 0, 0, 0},
    .transmittance = {1, 0, 0, 0.75f, 0.5f, 0.25f, 0, 0, 0, 1, 1, 1}};

TEST(TintedGlass, MultipliesEachChannelOfTheBackground) {
    constexpr std::array kBehind{1.0f, 0.5f, 1.0f};
    const Image linear = image::overBackground(kGlasses, kBehind);
    EXPECT_THAT(linear.rgba,
                testing::Pointwise(testing::FloatEq(), {1.f, 0.f, 0.f, 1.f, .85f, .35f, .35f, 1.f,
                                                        .5f, .5f, .5f, 1.f, 1.f, .5f, 1.f, 1.f}));
    EXPECT_THAT(linear.transmittance, testing::IsEmpty());
    EXPECT_EQ(image::toDisplayBytes(kGlasses, {0, ToneCurve::None, kBehind}),
              image::toDisplayBytes(linear, {0, ToneCurve::None}));
}

TEST(TintedGlass, NoiseThatPassesOneStaysInItsChannel) {
    const Image noisy{
        .width = 1, .height = 1, .rgba = {0, 0, 0, 0.5f}, .transmittance = {1.5f, 0, 0}};
    EXPECT_THAT(image::toDisplayBytes(noisy, {}), ElementsAre(255, 0, 0, 255));
}

TEST(TintedGlass, InAPngHasTheAlphaOfItsDarkestChannelAndIsRightOverWhite) {
    for (const ToneCurve curve : kCurves) {
        const auto cutOut = image::toDisplayBytes(kGlasses, {0, curve});
        const auto onWhite = image::toDisplayBytes(kGlasses, {0, curve, {{1, 1, 1}}});
        EXPECT_THAT((std::array{cutOut[3], cutOut[7], cutOut[11], cutOut[15]}),
                    ElementsAre(255, 191, 255, 0));
        for (size_t i = 0; i < cutOut.size(); ++i) {
            if (i % 4 == 3) continue;
            const float alpha = static_cast<float>(cutOut[i | 3]) / 255;
            const float colour = image::linearFromSrgb(static_cast<float>(cutOut[i]) / 255);
            // Both pictures are rounded to bytes.
            EXPECT_NEAR(255 * image::srgbFromLinear(alpha * colour + 1 - alpha), onWhite[i], 1.5);
        }
    }
}

TEST(TintedGlass, ComesBackFromAnExrWhichIsStillKnownAsOurOwn) {
    const Scratch folder;
    Image picture = kGlasses;
    picture.transmittance[1] = 0.001f;  // 1 - this is rounded
    picture.channels = {{"depth.Z", {1, 2, 3, 4}}};
    writeImage(folder / "a.exr", picture);
    const Image read = readImage(folder / "a.exr");
    EXPECT_THAT(read.transmittance,
                testing::Pointwise(testing::FloatNear(6e-8f), picture.transmittance));
    EXPECT_THAT(read.channels, ElementsAre(testing::Field(&Channel::name, "depth.Z")));
    EXPECT_TRUE(image::readOwnExr(folder / "a.exr"));
    writeFileAtomically(folder / "b.exr",
                        image::encodeSealed(image::OutputFormat::Exr, picture, {}, "note"));
    EXPECT_EQ(image::readSeal(folder / "b.exr"), "note");
}

TEST(TintedGlass, IsOpenExrsThreeOpacitiesAndNoFewer) {
    const Scratch folder;
    Image picture{1, 1, {0, 0, 0, 0.5f}, {{"AG", {0.5f}}, {"AR", {0.25f}}}};
    writeImage(folder / "a.exr", picture);
    EXPECT_THAT(readImage(folder / "a.exr").transmittance, testing::IsEmpty());
    picture.channels.push_back({"AB", {0.75f}});
    writeImage(folder / "a.exr", picture);
    EXPECT_THAT(readImage(folder / "a.exr").transmittance, ElementsAre(0.75f, 0.5f, 0.25f));

    const auto write = [&] { writeImage(folder / "a.png", picture); };
    picture.transmittance = {1, 1, 1};
    EXPECT_THAT(write, isRefused(ErrorCode::InvalidArgument, "'AG' needs a name of its own"));
    picture.transmittance = {1, 1};
    EXPECT_THAT(write, isRefused(ErrorCode::InvalidArgument, "three values a pixel"));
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
