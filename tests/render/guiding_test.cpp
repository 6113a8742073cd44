#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "render/curriculum.hpp"
#include "render/path_tracer.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

TEST(Curriculum, FollowsFromTheSamplesIndexAndThePicturesSize) {
    const auto flightsAt = [](uint32_t sample, const RenderSettings& settings) {
        return render::curriculumAt(sample, settings, {}).flights;
    };
    EXPECT_EQ(flightsAt(7, {}), 0);
    EXPECT_GT(flightsAt(8, {}), 0);
    EXPECT_EQ(flightsAt(63, {.width = 512, .height = 512}), 0);
    EXPECT_GT(flightsAt(64, {.width = 512, .height = 512}), 0);
    EXPECT_EQ(flightsAt(1 << 29, {.width = 128, .height = 128}), 0);
    EXPECT_EQ(flightsAt(1 << 29, {.roulette = false}), 0);
    EXPECT_EQ(flightsAt(1 << 29, {.sampling = Sampling::Bsdf}), 0);
    for (uint32_t sample = 0; sample != UINT32_MAX;) {
        const uint32_t end = render::curriculumAt(sample, {}, {}).endSample;
        EXPECT_EQ(flightsAt(end - 1, {}), flightsAt(sample, {}));
        sample = end;
    }
}

// The inside of [-1, 1]³, lit through a small window in its ceiling by the sky, and by a faint
// lamp.
scene::World roomWithASkylight() {
    const glm::vec3 x(1, 0, 0);
    const glm::vec3 y(0, 1, 0);
    const glm::vec3 z(0, 0, 1);
    const scene::Material wall = lambert({0.6f, 0.5f, 0.4f});
    scene::World world;
    add(world, quad(-y, z, x), wall);
    add(world, quad(-x, y, z), wall);
    add(world, quad(x, z, y), wall);
    add(world, quad(-z, x, y), wall);
    add(world, quad(z, y, x), wall);
    add(world, quad(y - 0.25f * x, 0.75f * x, z), wall);
    add(world, quad(y + 0.75f * x + 0.25f * z, 0.25f * x, 0.75f * z), wall);
    add(world, quad(0.99f * y, 0.1f * x, 0.1f * z), emitter(glm::vec3(0.2f)));
    return world;
}

class Guiding : public testing::Test {
protected:
    static constexpr uint32_t kFirst = 4;

    std::vector<float> draw(uint32_t samples, render::Tuning tuning = {}) {
        restart(std::move(tuning));
        tracer.addSamples(samples);
        return tracer.image().rgba;
    }

    void restart(render::Tuning tuning = {}) {
        tuning.firstGuidedSample = tuning.firstGuidedSample.value_or(kFirst);
        tuning.pilotTiles = pilotTiles;
        tracer.restartViews(views, settings, tuning);
    }

    // Of one channel, in a picture whose pixels all expect the same.
    Estimate estimateOf(size_t channel) const {
        const Image image = tracer.image();
        std::vector<double> values;
        for (size_t i = channel; i < image.rgba.size(); i += 4) values.push_back(image.rgba[i]);
        return estimateMean(values);
    }

    gpu::Device device{"auto"};
    render::PathTracer tracer{device, roomWithASkylight()};
    std::vector<View> views{{{.eye = {0, 0, 0.9}, .fovDegrees = 80}}};
    RenderSettings settings{.width = 24,
                            .height = 16,
                            .bounces = 5,
                            .environment = environmentMap(1, 1, {glm::vec3(9)})};
    uint32_t pilotTiles = 16;
};

TEST_F(Guiding, NoScheduleCallOrCheckpointChangesTheBytes) {
    const std::vector<float> usual = draw(20);
    const uint64_t rays = tracer.stats().rays;
    EXPECT_NE(draw(20, {.firstGuidedSample = UINT32_MAX}), usual);
    // So few slots overflow.
    EXPECT_EQ(draw(20, {.maxPassPaths = 500, .waveSlots = 192}), usual);
    EXPECT_EQ(tracer.stats().rays, rays);

    draw(7);
    const std::vector<std::byte> saved = tracer.saveFilm();
    tracer.addSamples(13);
    EXPECT_EQ(tracer.image().rgba, usual);
    tracer.loadFilm(saved);
    tracer.addSamples(13);
    EXPECT_EQ(tracer.image().rgba, usual);

    settings.scheduler = Scheduler::Manager;
    restart();
    tracer.loadFilm(saved);
    tracer.addSamples(13);
    EXPECT_EQ(tracer.image().rgba, usual);
}

TEST_F(Guiding, PartsAndViewsAddUpToWhatOneRenderGives) {
    const std::vector<float> whole = draw(20);
    const std::vector<float> first = draw(10);
    settings.firstSample = 10;
    const std::vector<float> second = draw(10);
    for (size_t i = 0; i < whole.size(); ++i)
        ASSERT_NEAR((first[i] + second[i]) / 2, whole[i], kFloatRounding * whole[i]);

    views.insert(views.begin(), {{.eye = {0.5, 0.5, 0.5}}, 7});
    draw(10);
    EXPECT_EQ(tracer.images()[1].rgba, second);
}

TEST_F(Guiding, FindsAWindowWithFewerRays) {
    pilotTiles = 128;
    settings.firstSample = 4 * kFirst;
    const auto errorTimesRays = [&](uint32_t firstGuidedSample) {
        views[0].seed = 1;
        const Image one{24, 16, draw(32, {.firstGuidedSample = firstGuidedSample})};
        views[0].seed = 2;
        const Image other{24, 16, draw(32, {.firstGuidedSample = firstGuidedSample})};
        return std::pow(compareImages(one, other).rmse, 2) *
               static_cast<double>(tracer.stats().rays);
    };
    EXPECT_LT(errorTimesRays(kFirst), errorTimesRays(UINT32_MAX) / 2);
}

// The first guided samples are far calmer than those before, and must not end the picture.
TEST_F(Guiding, StopsNearANoiseLevel) {
    pilotTiles = 128;
    settings.noise = 0.1f;
    const auto pictureOf = [&](uint32_t seed) {
        views[0].seed = seed;
        return Image{24, 16, draw(4096, {.firstGuidedSample = 32})};
    };
    const Image one = pictureOf(1);
    const double reached = std::sqrt(compareImages(one, pictureOf(2)).relativeMse / 2) / 0.1;
    EXPECT_GT(tracer.stats().paths, 32 * 24 * 16);
    EXPECT_GT(reached, 0.6);
    EXPECT_LT(reached, 1.0);
}

// From the middle of a floor, of a parallel square of this half side at a height of 1.
double formFactor(double halfSide) {
    const double slant = halfSide / std::hypot(halfSide, 1);
    return 4 / std::numbers::pi * slant * std::atan(slant);
}

class GuidingOnAFloor : public Guiding {
protected:
    GuidingOnAFloor() {
        add(world, quad({0, 0, 0}, {0, 0, 2}, {2, 0, 0}), lambert(glm::vec3(0.5f)));
        views[0].camera = {.eye = {0.2, 0.2, 0}, .fovDegrees = 0.01};
        settings.environment = environmentMap(1, 1, {glm::vec3(0)});
        settings.firstSample = 1u << 12;
    }

    // Nothing but a bounce can find an unlit surface.
    void hangLight(float halfSide, const glm::vec3& radiance) {
        add(world, quad({0, 1, 0}, {halfSide, 0, 0}, {0, 0, halfSide}), unlit(radiance));
        tracer.setScene(world);
    }

    scene::World world;
};

TEST_F(GuidingOnAFloor, KeepsTheOnlyLightThoughThePilotMissesIt) {
    pilotTiles = 1;
    hangLight(0.03f, glm::vec3(1));
    std::vector<double> means;
    bool wasMissed = false;
    for (views[0].seed = 0; views[0].seed < 12; ++views[0].seed) {
        draw(128, {.firstGuidedSample = settings.firstSample});
        means.push_back(estimateOf(0).mean);
        // A pilot that has found no light splits no path.
        wasMissed |= tracer.stats().rays == 2 * tracer.stats().paths;
    }
    EXPECT_TRUE(wasMissed);
    const double expected = 0.5 * formFactor(0.03);
    const Estimate seen = estimateMean(means);
    EXPECT_LT(seen.standardError, 0.05 * expected);
    EXPECT_NEAR(seen.mean, expected, kSigmas * seen.standardError);
}

// The blue light is so faint that the warps turn away from it, and that branches add it up in less
// than their smallest unit.
TEST_F(GuidingOnAFloor, KeepsAFaintLightBesideABrightOne) {
    constexpr float kFaint = 1e-8f;
    add(world, quad({0, 0.3f, -1}, {0.2f, 0, 0}, {0, 0.2f, 0}), unlit({1, 0, 0}));
    hangLight(0.8f, {0, 0, kFaint});
    draw(1024, {.firstGuidedSample = settings.firstSample});
    EXPECT_GT(tracer.stats().rays, 2 * tracer.stats().paths) << "no path was split";
    const double expected = 0.5 * kFaint * formFactor(0.8);
    const Estimate seen = estimateOf(2);
    EXPECT_LT(seen.standardError, 0.02 * expected);
    EXPECT_NEAR(seen.mean, expected, kSigmas * seen.standardError);
}

}  // namespace
}  // namespace raypool::test
