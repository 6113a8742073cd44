#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "laws/every_renderer.hpp"
#include "laws/showcases.hpp"

namespace raypool::test {
namespace {

// Samples differ, so a pixel that lost, repeated or borrowed one would differ from their mean.
TEST_P(EveryRenderer, EveryPixelHasExactlyItsSamples) {
    constexpr uint32_t kSamples = 5;
    Renderer renderer = rendererOf(glowingRoom(0.5f));
    const Camera camera = lookAt(kOrigin, kX, 60);
    for (const auto& [width, height] : {std::pair(1u, 1u), {17u, 11u}, {257u, 3u}}) {
        SCOPED_TRACE(width);
        RenderSettings settings = underSky(kBlack, 0);
        settings.width = width;
        settings.height = height;
        EXPECT_TRUE(showsOnly(render(renderer, camera, settings, kSamples), kWhite));

        settings.bounces = 2;
        const Image all = render(renderer, camera, settings, kSamples);
        EXPECT_EQ(all.width, width);
        EXPECT_EQ(all.height, height);
        EXPECT_EQ(renderer.stats().samplesPerPixel, kSamples);
        EXPECT_EQ(renderer.stats().paths, width * height * kSamples);

        std::vector<Image> singles;
        for (; settings.firstSample < kSamples; ++settings.firstSample) {
            singles.push_back(render(renderer, camera, settings, 1));
        }
        ASSERT_NE(singles[0].rgba, singles[1].rgba);
        EXPECT_TRUE(shows(all, [&](uint32_t x, uint32_t y) {
            glm::dvec3 sum(0);
            for (const Image& single : singles) sum += pixelAt(single, x, y);
            return sum / double{kSamples};
        }));
    }
}

// Two emitters add up past the range of floats, and a few rays reach them through a glowing veil.
TEST_P(EveryRenderer, NonFiniteSamplesAreCountedAndLeftOut) {
    constexpr double kGap = 1.0 / 64;
    scene::Material veil = emitter(kWhite);
    veil.alphaMode = scene::AlphaMode::Blend;
    veil.baseColor.a = 1 - kGap;
    scene::Material pane = thinGlass(kWhite);
    pane.specular = 0;
    pane.emission = {1, 3e38f, 1};
    scene::World world;
    add(world, quad(kOrigin, kX, kY), veil);
    add(world, quad(-0.25f * kZ, kX, kY), pane);
    add(world, quad(-0.5f * kZ, kX, kY), emitter(pane.emission));
    Renderer renderer = rendererOf(world);
    const RenderSettings settings = underSky(kBlack, 0);

    EXPECT_TRUE(showsOnly(render(renderer, {}, settings, 64), kWhite));
    const double expected = kGap * static_cast<double>(renderer.stats().paths);
    EXPECT_NEAR(renderer.stats().nonfiniteSamples, expected, kSigmas * std::sqrt(expected));

    EXPECT_TRUE(showsOnly(render(renderer, alongRay(-0.1f * kZ, -kZ), settings, 3), kBlack));
    EXPECT_EQ(renderer.stats().nonfiniteSamples, renderer.stats().paths);
}

TEST_P(EveryRenderer, TheSameSeedGivesTheSameBytesHoweverSamplesAreSplit) {
    auto [world, camera, settings] = cutOutsShowcase();
    Renderer renderer = rendererOf(world);
    const Image whole = render(renderer, camera, settings, 23);
    const uint64_t rays = renderer.stats().rays;

    renderer.restart(camera, settings);
    EXPECT_TRUE(showsOnly(renderer.image(), kBlack));
    for (const uint32_t count : {1u, 0u, 2u, 13u, 7u}) renderer.addSamples(count);
    EXPECT_EQ(renderer.image().rgba, whole.rgba);
    EXPECT_EQ(renderer.stats().rays, rays);

    settings.seed = 1;
    EXPECT_NE(render(renderer, camera, settings, 23).rgba, whole.rgba);
}

// The share of the Gaussian filter that lies beyond a line at `distance` from its centre.
double gaussianShareBeyond(double distance) {
    constexpr int kRings = 10'000;
    double beyond = 0;
    double total = 0;
    for (int i = 0; i < kRings; ++i) {
        const double radius = 1.5 * (i + 0.5) / kRings;
        const double mass = radius * std::exp(-radius * radius / (2 * 0.4 * 0.4));
        beyond += mass * std::acos(std::min(distance / radius, 1.0)) / std::numbers::pi;
        total += mass;
    }
    return beyond / total;
}

// A line of pixels, each one unit wide, runs beside the edge of a quad that is brighter by 1.
TEST_P(EveryRenderer, FiltersSpreadAnEdgeByTheirDensity) {
    scene::World world;
    add(world, quad(1000.0f * kX, 1000.0f * kX, 1000.0f * kY), emitter(glm::vec3(2)));
    Renderer renderer = rendererOf(world);
    for (const bool isColumn : {true, false}) {
        for (const double distance : {0.0, 0.3, 0.6, 1.5}) {
            SCOPED_TRACE(testing::Message() << distance << (isColumn ? " in x" : " in y"));
            RenderSettings settings = underSky(kWhite, 0);
            settings.width = isColumn ? 1 : 256;
            settings.height = isColumn ? 256 : 1;
            Camera camera = parallelView({-distance, 0, 1}, -kZ, settings.height);
            if (!isColumn) camera.up = {1, 0, 0};
            EXPECT_TRUE(
                reads(renderer, camera, settings, glm::dvec3(1 + std::max(0.5 - distance, 0.0))));
            settings.filter = PixelFilter::Gaussian;
            EXPECT_TRUE(
                reads(renderer, camera, settings, glm::dvec3(1 + gaussianShareBeyond(distance))));
        }
    }
}

// The quad spans x in [0, 2] and y in [0, 1], and each view is 4 high where the quad is.
TEST_P(EveryRenderer, CamerasProjectAsDocumented) {
    scene::World world;
    add(world, quad({1, 0.5, 0}, kX, kY / 2.0f), emitter(kWhite));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 0);
    settings.width = 12;
    settings.height = 8;
    Camera leaning = lookAt(2.0f * kZ, kOrigin, 90);
    leaning.up = {0, 2, 5};
    for (const Camera& camera :
         {lookAt(2.0 * std::sqrt(3.0) * glm::dvec3(kZ), kOrigin, 60), leaning,
          parallelView(kZ, -kZ, 4), parallelView(500.0f * kZ, -kZ, 4)}) {
        EXPECT_TRUE(shows(render(renderer, camera, settings, 8), [](uint32_t x, uint32_t y) {
            return x >= 6 && x < 10 && y >= 2 && y < 4 ? kWhite : kBlack;
        }));
    }
    EXPECT_TRUE(showsOnly(render(renderer, parallelView(kZ, kZ, 4), settings, 1), kBlack))
        << "parallel rays start at the eye";
}

// An edge at depth 1 runs beside the rays' line, at `offset` radii of their circle of confusion.
TEST_P(EveryRenderer, ALensBlursWhatIsOutOfFocusByItsAperture) {
    scene::World world;
    add(world, quad(1000.0f * kX, 1000.0f * kX, 1000.0f * kY), emitter(glm::vec3(2)));
    Renderer renderer = rendererOf(world);
    // The view is far narrower than the lens, so that all pixels expect the same.
    constexpr double kFov = 0.01;
    constexpr double kFStop = 100;
    const double radius = 0.012 / (2 * kFStop * std::tan(glm::radians(kFov) / 2));
    RenderSettings settings = underSky(kWhite, 0);
    for (const double offset : {0.4, 0.8, 1.01}) {
        const double covered =
            offset > 1
                ? 0
                : (std::acos(offset) - offset * std::sqrt(1 - offset * offset)) / std::numbers::pi;
        const double x = -offset * radius * 0.75;
        Camera camera = lookAt({x, 0, 1}, {x, 0, -3}, kFov);
        camera.fStop = kFStop;
        EXPECT_TRUE(reads(renderer, camera, settings, glm::dvec3(1 + covered))) << offset;
        camera.focusDistance = 1 / 1.75;
        const double focalLength = 32 / std::tan(glm::radians(kFov) / 2);
        camera.intrinsics = {64, 64, focalLength, focalLength, 31.5, 31.5};
        camera.fovDegrees = 40;
        EXPECT_TRUE(reads(renderer, camera, settings, glm::dvec3(1 + covered))) << offset;
    }
    // What is in focus is a plane, not a sphere, so the edge is sharp far from the axis too.
    Camera wide = lookAt({-0.5, 0, 1}, {-0.5, 0, 0}, 90);
    wide.fStop = 0.01;
    EXPECT_TRUE(shows(render(renderer, wide, settings, 4),
                      [](uint32_t x, uint32_t) { return glm::dvec3(x < 24 ? 1 : 2); }));
}

TEST_P(EveryRenderer, TheClampScalesBrightSamplesAndKeepsTheirHue) {
    scene::World world;
    add(world, quad(kX, kX, kY), emitter({8, 4, 1}));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky({0.5, 1, 1.5}, 0);
    settings.clamp = 2;
    EXPECT_TRUE(
        shows(render(renderer, parallelView(kZ, -kZ, 1), settings, 2), [](uint32_t x, uint32_t) {
            return x < 16 ? glm::dvec3(0.5, 1, 1.5) : glm::dvec3(2, 1, 0.25);
        }));
}

}  // namespace
}  // namespace raypool::test
