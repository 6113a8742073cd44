#include "render/path_tracer.hpp"

#include <gtest/gtest.h>

#include <ctime>
#include <glm/gtc/matrix_transform.hpp>
#include <thread>

#include "raypool/error.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

RenderSettings underWhiteSky(uint32_t width, uint32_t height, uint32_t bounces) {
    return {.width = width,
            .height = height,
            .bounces = bounces,
            .environment = environmentMap(1, 1, {glm::vec3(1)})};
}

scene::World blockOnAFloor() {
    scene::World world;
    add(world, box({-1, -1, -1}, {1, -0.5f, 1}), lambert({0.8f, 0.5f, 0.3f}));
    add(world, box(glm::vec3(-0.4f), glm::vec3(0.4f)), lambert(glm::vec3(0.7f)));
    return world;
}

const Camera kFromAbove{.eye = {3, 2, 5}};

Image draw(render::PathTracer& tracer, const RenderSettings& settings, uint32_t samples,
           const render::Tuning& tuning = {}) {
    tracer.restart(kFromAbove, settings, tuning);
    tracer.addSamples(samples);
    return tracer.image();
}

double meanSquaredDifference(const Image& a, const Image& b) {
    double sum = 0;
    for (size_t i = 0; i < a.rgba.size(); ++i)
        sum += (a.rgba[i] - b.rgba[i]) * (a.rgba[i] - b.rgba[i]);
    return sum / (0.75 * static_cast<double>(a.rgba.size()));
}

TEST(Device, AnyScheduleGivesTheSameBytes) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, blockOnAFloor());
    const RenderSettings settings = underWhiteSky(37, 21, 4);
    const Image usual = draw(tracer, settings, 7);
    EXPECT_EQ(tracer.stats().paths, 37 * 21 * 7);
    const auto oneWorkgroup = [](pool::Shape& shape) { shape.workgroups = 1; };
    const auto crumbs = [](pool::Shape& shape) {
        shape.maxBudget = shape.chunkBatches = 1;
        shape.batchSize = 3;
    };
    EXPECT_EQ(draw(tracer, settings, 7, {.adjustShape = oneWorkgroup}).rgba, usual.rgba);
    EXPECT_EQ(draw(tracer, settings, 7, {.adjustShape = crumbs}).rgba, usual.rgba);
    EXPECT_EQ(draw(tracer, settings, 7, {.maxPassPaths = 100}).rgba, usual.rgba);
}

TEST(Device, APictureOwesNothingToEarlierScenes) {
    const gpu::Device device("auto");
    RenderSettings underAMap = underWhiteSky(40, 9, 2);
    underAMap.environment = environmentMap(2, 1, {{3, 0, 1}, {0, 1, 0}});
    underAMap.environmentStrength = 2;
    scene::World ball;
    add(ball, sphere({0, 0, 0}, 2), lambert(glm::vec3(0.4f)));
    scene::World smallerBall;
    add(smallerBall, sphere({1, 0, 0}, 1), lambert(glm::vec3(0.9f)));
    const std::vector<std::pair<scene::World, RenderSettings>> scenes{
        {blockOnAFloor(), underWhiteSky(12, 8, 4)},
        {ball, underAMap},
        {smallerBall, underAMap},  // reuses the kernels and the environment
        {blockOnAFloor(), underAMap},
        {ball, underWhiteSky(5, 30, 1)},
    };
    render::PathTracer kept(device);
    for (const auto& [world, settings] : scenes) {
        render::PathTracer fresh(device, world);
        kept.setScene(world);
        EXPECT_EQ(draw(kept, settings, 3, {.keptKinds = 1}).rgba, draw(fresh, settings, 3).rgba);
        EXPECT_EQ(kept.stats().rays, fresh.stats().rays);
    }
}

TEST(Device, LongPathsComeOutWholeInManyShortSubmits) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, glowingRoom(1));
    RenderSettings settings = underWhiteSky(8, 8, 1024);
    settings.sampling = Sampling::Bsdf;
    settings.roulette = false;
    // With no budget of its own, the pacer first learns of an old lavapipe's limit by meeting it.
    const auto greedy = [](pool::Shape& shape) {
        shape.batchSize = 256;
        shape.maxBudget = 1u << 30;
        shape.workgroups = 1;
    };
    tracer.restart({.eye = {0.1, 0.2, 0.3}}, settings, {.adjustShape = greedy});
    tracer.addSamples(4);
    const Image image = tracer.image();
    for (size_t i = 0; i < image.rgba.size(); i += 4) ASSERT_NEAR(image.rgba[i], 1025, 0.01);
    EXPECT_EQ(tracer.stats().rays, 8 * 8 * 4 * 1025);

    // Nothing here reads a clock: a target that no device can meet leaves one claim a lane.
    const auto hurried = [](pool::Shape& shape) {
        shape.batchSize = 4;
        shape.chunkBatches = 1;
        shape.workgroups = 1;
        shape.targetMs = 1e-6;
    };
    settings.bounces = 64;
    tracer.restart({.eye = {0.1, 0.2, 0.3}}, settings, {.adjustShape = hurried});
    uint32_t submits = 0;
    EXPECT_FALSE(tracer.addSamples(1u << 29, [&] { return ++submits < 20; }));
    EXPECT_LT(tracer.stats().paths, 20 * 64 * 4 * 16);
}

// Other programs stretch a software device's wall time, but not the time that its cores spend.
TEST(Device, AHugeSampleCountInAMirrorBoxKeepsEachSubmitShort) {
    constexpr double kShortestWatchdogMs = 640;
    const gpu::Device device("auto");
    scene::World mirrors = glowingRoom(1);
    mirrors.materials.at(0) = metal(glm::vec3(1), 0);
    render::PathTracer tracer(device, mirrors);
    RenderSettings settings = underWhiteSky(64, 64, 256);
    settings.roulette = false;
    tracer.restart({.eye = {0.1, 0.2, 0.3}}, settings);

    const double ticksPerMs = 1e-3 * CLOCKS_PER_SEC * std::thread::hardware_concurrency();
    double longestOnCoresMs = 0;
    std::clock_t last = std::clock();
    uint32_t submits = 0;
    EXPECT_FALSE(tracer.addSamples(1u << 30, [&] {
        const std::clock_t now = std::clock();
        longestOnCoresMs = std::max(longestOnCoresMs, static_cast<double>(now - last) / ticksPerMs);
        last = now;
        return ++submits < 16;
    }));
    EXPECT_LT(device.adapter().isSoftware() ? longestOnCoresMs : tracer.stats().longestSubmitMs,
              kShortestWatchdogMs / 2);
}

TEST(Instances, SharedAndCopiedMeshesLookAlike) {
    scene::World world = blockOnAFloor();
    scene::Material bumpy = plastic({0.8f, 0.3f, 0.2f}, 0.4f);
    bumpy.normalTexture =
        addTexture(world, randomBitmap(4, 4, 1, {64, 64, 200, 0}, {192, 192, 255, 0}));
    bumpy.doubleSided = false;
    const uint32_t ball = add(world, sphere({0, 1, 0}, 0.4f), bumpy);
    for (const double stretch : {-1.0, 1.5}) {
        const glm::dmat4 moved = glm::translate(glm::dmat4(1.0), glm::dvec3(stretch, -0.5, 0.5));
        addCopy(world, ball, glm::scale(glm::rotate(moved, stretch, {1, 2, 3}), {stretch, 1, 0.8}),
                static_cast<uint32_t>(world.instances.size()));
    }
    RenderSettings settings = underWhiteSky(48, 32, 2);
    settings.aovs = {.normal = true, .depth = true, .id = true};
    const gpu::Device device("auto");
    render::PathTracer copied(device, world);
    render::PathTracer shared(device, world, {.mostCopiedTriangles = 0});
    const Image a = draw(copied, settings, 8);
    const Image b = draw(shared, settings, 8);
    // The paths are the same but for rounding, which now and then turns one at an edge.
    EXPECT_LT(meanSquaredDifference(a, b), 1e-5);
    ASSERT_EQ(b.channels.size(), 6);
    for (size_t c = 0; c < 6; ++c) {
        for (size_t i = 0; i < 48 * 32; ++i)
            ASSERT_NEAR(a.channels[c].values[i], b.channels[c].values[i], 1e-3)
                << a.channels[c].name;
    }
    EXPECT_EQ(std::ranges::max(b.channels[4].values), 5);
}

// Stratified samples leave far less error on a smoothly lit floor than their variance suggests.
TEST(Adaptive, StopsNearTheLevel) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, blockOnAFloor());
    RenderSettings settings = underWhiteSky(24, 24, 3);
    settings.noise = 0.02f;
    const auto drawFloor = [&](uint32_t seed) {
        settings.seed = seed;
        tracer.restart({.eye = {1.5, 0.3, 1.5}, .target = {0.5, -0.5, 0.3}, .fovDegrees = 12},
                       settings);
        tracer.addSamples(100000);
        return tracer.image();
    };
    // Two pictures differ by twice the variance of one.
    const double error = std::sqrt(compareImages(drawFloor(0), drawFloor(1)).relativeMse / 2);
    EXPECT_GT(error, 0.7 * 0.02);
    EXPECT_LT(error, 0.02);
}

TEST(Adaptive, ReachesTheLevelWithFewerPathsAndResumesBitForBit) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, blockOnAFloor());
    RenderSettings settings = underWhiteSky(24, 16, 3);
    settings.seed = 1;
    const Image truth = draw(tracer, settings, 2048);
    settings.seed = 0;
    settings.noise = 0.04f;
    const Image adaptive = draw(tracer, settings, 100000);
    const RenderStats stats = tracer.stats();
    EXPECT_EQ(stats.unfinishedPixels, 0);
    EXPECT_LT(stats.paths, 24 * 16 * stats.samplesPerPixel / 2);
    double relativeError = 0;
    for (size_t i = 0; i < truth.rgba.size(); ++i) {
        relativeError +=
            std::pow(adaptive.rgba[i] - truth.rgba[i], 2) / (truth.rgba[i] * truth.rgba[i] + 0.01);
    }
    EXPECT_LT(relativeError / (24 * 16 * 3), 0.04 * 0.04);

    draw(tracer, settings, 37);
    ASSERT_GT(tracer.stats().unfinishedPixels, 0);
    const std::vector<std::byte> saved = tracer.saveFilm();
    tracer.restart(kFromAbove, settings);
    EXPECT_THROW(tracer.loadFilm(std::span(saved).subspan(1)), Error);
    tracer.loadFilm(saved);
    tracer.addSamples(100000);
    EXPECT_EQ(tracer.image().rgba, adaptive.rgba);
    EXPECT_EQ(tracer.stats().rays, stats.rays);
}

}  // namespace
}  // namespace raypool::test
