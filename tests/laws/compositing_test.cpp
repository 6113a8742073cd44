#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "image/decode.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

TEST_P(EveryRenderer, ATransparentPictureIsPremultipliedByWhatHidesTheSky) {
    const glm::dvec3 tint(0.9, 0.6, 0.3);
    scene::World world;
    add(world, quad(1000.0f * kX, 1000.0f * kX, 1000.0f * kY), unlit(kWhite));
    add(world, quad(-3.0f * kX, kX, kY), thinGlass(tint));
    add(world, quad(-6.0f * kX, kX, kY), lambert(tint));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kWhite, 1);
    settings.transparent = true;
    EXPECT_TRUE(reads(renderer, alongRay({-1, 0, 1}, -kZ), settings, kBlack, kFloatRounding, 0));
    EXPECT_TRUE(reads(renderer, alongRay({-6, 0, 1}, -kZ), settings, tint))
        << "the sky still lights";
    settings.bounces = 0;
    EXPECT_TRUE(
        reads(renderer, alongRay({-3, 0, 1}, -kZ), settings, kBlack, kTableError, 1 - 0.96 * 0.6));

    // The white quad covers half of each pixel of a column.
    settings.width = 1;
    settings.height = 256;
    EXPECT_TRUE(
        reads(renderer, parallelView(kZ, -kZ, 256), settings, kWhite / 2.0f, kFloatRounding, 0.5));

    const Scratch folder;
    writeImage(folder / "a.png", renderer.image(), {0, ToneCurve::None});
    const std::vector<uint8_t> png = image::decodeTexture(readFile(folder / "a.png")).rgba;
    double alpha = 0;
    for (size_t i = 0; i < png.size(); i += 4) {
        EXPECT_THAT((std::array{png[i], png[i + 1], png[i + 2]}), testing::Each(255));
        alpha += png[i + 3] / 255.0 / settings.height;
    }
    EXPECT_NEAR(alpha, estimateOverPixels(renderer.image()).mean.a, 0.5 / 255);
}

// A square of side 2 hangs 1 above the ground, whose level a far speck sets.
TEST_P(EveryRenderer, TheGroundShowsOnlyTheShareOfLightThatItLoses) {
    constexpr glm::vec3 kLevel(0, 5, 0);
    constexpr glm::vec3 kEnvironment(0.2, 0.5, 0.8);
    scene::World world;
    add(world, quad(kLevel + kY, kX, kZ), lambert(kWhite));
    add(world, quad(kLevel + 50.0f * kZ, 0.01f * kX, 0.01f * kZ), lambert(kWhite));
    add(world, quad(50.0f * kZ, kX, kZ), lambert(kWhite));
    world.instances.back().isProp = true;
    // It gives the ground as much as the sky does, and its shadow falls 3 aside.
    world.lights.push_back(
        sunFrom({3, 1, 0}, std::sqrt(10.0f) * std::numbers::pi_v<float> * kEnvironment));
    Renderer renderer = rendererOf(world);
    const auto probe = [&](float x) { return alongRay(kLevel + glm::vec3(x, 0.5, 0), -kY); };

    const double formFactor = 4 / std::numbers::pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
    RenderSettings settings = underSky(kEnvironment, 1);
    settings.ground = true;
    settings.width = settings.height = 16;
    EXPECT_TRUE(reads(renderer, probe(0), settings, glm::dvec3(kEnvironment) * (1 - formFactor / 2),
                      kTableError));
    EXPECT_TRUE(reads(renderer, alongRay(kLevel - kY, {2, 1, 0}), settings, kEnvironment))
        << "from below";

    settings.transparent = true;
    settings.sampling = Sampling::Bsdf;
    EXPECT_TRUE(reads(renderer, probe(0), settings, kBlack, kTableError, formFactor / 2));
    settings.environmentStrength = 0;
    EXPECT_TRUE(reads(renderer, probe(-3), settings, kBlack, kFloatRounding, 1));
    EXPECT_TRUE(reads(renderer, probe(0), settings, kBlack, kFloatRounding, 0));
}

RenderSettings withAllAovs() {
    RenderSettings settings = underSky(kWhite, 0);
    settings.filter = PixelFilter::Gaussian;
    settings.aovs = {.baseColor = true, .normal = true, .depth = true, .id = true};
    return settings;
}

// An edge at depth 1 crosses a pixel, off its centre, before a wall at depth 10.
TEST_P(EveryRenderer, DepthAndIdsAreNeverBlended) {
    scene::World world;
    add(world, quad({5.01, 0, -1}, 5.0f * kX, 5.0f * kY), lambert(kWhite));
    add(world, quad({0, 10, -10}, 20.0f * kX, 10.0f * kY), lambert(kBlack));
    Renderer renderer = rendererOf(world);
    Camera camera = lookAt(kOrigin, -kZ, 90);
    camera.fStop = 0.1;
    camera.focusDistance = 3;
    for (const uint32_t samples : {1u, 16u}) {
        const Image image = render(renderer, camera, withAllAovs(), samples);
        for (uint32_t i = 0; i < 32 * 32; ++i) {
            const int id = i % 32 >= 16 ? 1 : (i / 32 < 16 ? 2 : 0);
            ASSERT_NEAR(channel(image, "depth.Z")[i], (std::array{0, 1, 10}[id]), 1e-4)
                << "pixel " << i;
            ASSERT_EQ(channel(image, "id.object")[i], id) << "pixel " << i;
            ASSERT_EQ(channel(image, "id.material")[i], id) << "pixel " << i;
        }
        if (samples == 1) continue;
        EXPECT_TRUE(std::ranges::any_of(channel(image, "basecolor.R"), [](float red) {
            return red > 0.2f && red < 0.8f;
        })) << "the base colour is averaged";
    }
}

TEST_P(EveryRenderer, InstancesOfOneMeshHaveTheirOwnIds) {
    scene::World world;
    world.materials.resize(2);
    const uint32_t mesh = add(world, quad(kOrigin, 0.4f * kX, kY), lambert(kWhite), movedTo(-kX));
    addCopy(world, mesh, movedTo(kX), 1);
    addCopy(world, mesh, movedTo(kOrigin), 70'000);
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kWhite, 0);
    settings.width = 5;
    settings.height = 1;
    settings.aovs.id = true;
    const Image image = render(renderer, parallelView(kZ, -kZ, 1), settings, 2);
    EXPECT_EQ(image.channels.size(), 2);
    EXPECT_EQ(channel(image, "id.object"), (std::vector<float>{0, 1, 70'001, 2, 0}));
    EXPECT_EQ(channel(image, "id.material"), (std::vector<float>{0, 3, 3, 3, 0}));
}

TEST_P(EveryRenderer, AovsDescribeTheFirstSurfaceEvenAPane) {
    scene::World world;
    scene::Mesh window = quadWithTangents(kOrigin, kX, kY);
    window.colors.assign(4, {1, 1, 0.5, 1});
    scene::Material pane = thinGlass({0.5, 1, 0.8});
    pane.baseColorTexture = addTexture(world, bitmap(1, 1, {{255, 128, 255, 255}}));
    pane.normalTexture =
        addTexture(world, bitmap(1, 1, {{52428, 32768, 58982, 0}}, 2));  // (0.6, 0, 0.8)
    add(world, window, pane);
    add(world, quad(-3.0f * kZ, kX, kY), lambert(kWhite));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = withAllAovs();
    settings.width = settings.height = 1;
    const auto expectChannels = [&](const Camera& camera, const glm::dvec3& normal) {
        const std::pair<std::string, double> expected[] = {
            {"basecolor.R", 0.5},   {"basecolor.G", 0.21586}, {"basecolor.B", 0.4},
            {"normal.X", normal.x}, {"normal.Y", normal.y},   {"normal.Z", normal.z},
            {"depth.Z", 1},         {"id.object", 1},         {"id.material", 1}};
        const Image image = render(renderer, camera, settings, 4);
        ASSERT_EQ(image.channels.size(), std::size(expected));
        for (size_t i = 0; i < std::size(expected); ++i) {
            EXPECT_EQ(image.channels[i].name, expected[i].first);
            EXPECT_NEAR(image.channels[i].values.at(0), expected[i].second, 2e-4)
                << expected[i].first;
        }
    };
    expectChannels(obliqueView(kOrigin, 0.6), {0.6, 0, 0.8});
    expectChannels(obliqueView(kOrigin, -1), {-0.6, 0, -0.8});
    settings.aovs.normalSpace = NormalSpace::Camera;
    expectChannels(obliqueView(kOrigin, 0.6), {0.6, -0.64, 0.48});
    expectChannels(obliqueView(kOrigin, -1), {0.6, 0, 0.8});
}

// From the left: a rough metal, a mirror that shows a ceiling, a slab of glass before a wall, a
// mirror that shows the sky, and the sky itself.
TEST_P(EveryRenderer, GuidesFollowMirrorsAndGlassToTheFirstRoughSurface) {
    const glm::vec3 tint(1, 0.8, 0.6);
    const glm::vec3 paint(0.2, 0.5, 0.9);
    const glm::vec3 leaning = glm::normalize(kY + kZ);
    scene::World world;
    add(world, quad(-2.0f * kX, kX / 2.0f, kY - kZ), metal(tint, 0.5f));
    add(world, quad(-kX, kX / 2.0f, kY - kZ), metal(tint, 0));
    add(world, quad({-1.5, 3, 0}, kX, 2.0f * kZ), lambert(paint));
    add(world, box({-0.5, -1, -1}, {0.5, 1, 0}), unreflecting(solidGlass(kWhite, 1.5f)));
    add(world, quad(-2.0f * kZ, kX / 2.0f, kY), lambert(paint));
    add(world, quad(kX, kX / 2.0f, kY - kZ), metal(tint, 0));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 2);
    settings.environment = environmentMap(2, 1, {glm::vec3(3), glm::vec3(3)});
    settings.width = 5;
    settings.height = 1;
    settings.aovs = {.baseColor = true, .guides = true};
    const Image image = render(renderer, parallelView(2.0f * kZ, -kZ, 1), settings, 4);

    const std::pair<glm::vec3, glm::vec3> expected[] = {{tint, leaning},
                                                        {tint * paint, -kY},
                                                        {paint, kZ},
                                                        {0.75f * tint, leaning},
                                                        {kBlack, kOrigin}};
    constexpr double kEightBits = 0.01;
    for (size_t x = 0; x < std::size(expected); ++x) {
        for (int c = 0; c < 6; ++c) {
            EXPECT_NEAR(channel(image, std::string("guides.") + "RGBXYZ"[c]).at(x),
                        c < 3 ? expected[x].first[c] : expected[x].second[c - 3], kEightBits)
                << "pixel " << x << ", channel " << c;
        }
    }
    EXPECT_THAT(channel(image, "basecolor.B"),
                testing::Pointwise(testing::FloatEq(), {0.6f, 0.6f, 1.0f, 0.6f, 0.0f}));
}

}  // namespace
}  // namespace raypool::test
