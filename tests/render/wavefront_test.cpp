#include <gtest/gtest.h>

#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

// It uses every plane of a slot: shadow rays, a veil, a pane and a solid.
scene::World glassworks() {
    scene::World world;
    add(world, quad({0, -1, 0}, {3, 0, 0}, {0, 0, -3}), plastic({0.8f, 0.5f, 0.3f}, 0.3f));
    add(world, sphere({-0.6f, -0.4f, 0}, 0.6f), solidGlass({0.9f, 1, 0.9f}, 1.5f));
    add(world, quad({0.8f, 0, 0}, {0.6f, 0, 0}, {0, 0.3f, -0.6f}), thinGlass({1, 0.8f, 0.8f}));
    scene::Material veil = lambert(glm::vec3(0.5f));
    veil.alphaMode = scene::AlphaMode::Blend;
    veil.baseColor.a = 0.5f;
    add(world, quad({0, 1, 0}, {1, 0, 0}, {0, 0, -1}), veil);
    add(world, quad({0, 2, 0}, {1, 0, 0}, {0, 0, 1}), emitter(glm::vec3(5)));
    return world;
}

class Wavefront : public testing::Test {
protected:
    std::vector<float> draw(const render::Tuning& tuning, Scheduler scheduler = Scheduler::Pool) {
        RenderSettings settings{.width = 23, .height = 17, .bounces = 6, .scheduler = scheduler};
        settings.environment = environmentMap(1, 1, {glm::vec3(0.5f)});
        tracer.restart({.eye = {0, 1, 4}}, settings, tuning);
        tracer.addSamples(4);
        return tracer.image().rgba;
    }

    static void expectAlike(const std::vector<float>& a, const std::vector<float>& b) {
        EXPECT_LT(compareImages({23, 17, a}, {23, 17, b}).rmse, 1e-5);
    }

    gpu::Device device{"auto"};
    render::PathTracer tracer{device, glassworks()};
};

TEST_F(Wavefront, TracesTheSamePathsAsOneKernel) {
    const std::vector<float> whole = draw({.wavefront = false});
    const uint64_t rays = tracer.stats().rays;
    expectAlike(draw({}), whole);
    EXPECT_TRUE(tracer.integrator().usesWavefront());
    EXPECT_EQ(tracer.stats().rays, rays);
}

TEST_F(Wavefront, GivesTheSameBytesWithAnySlotsAndBudget) {
    const std::vector<float> usual = draw({});
    const auto crumbs = [](pool::Shape& shape) {
        shape.maxBudget = shape.workgroups = 1;
        shape.batchSize = 3;
    };
    EXPECT_EQ(draw({.waveSlots = 100}), usual);
    EXPECT_EQ(draw({.maxPassPaths = 333, .timesShading = true}), usual);
    EXPECT_EQ(draw({.adjustShape = crumbs, .waveSlots = 700}), usual);
    EXPECT_GT(tracer.stats().submits, 23 * 17 * 4 / 64) << "the budget did not end the submits";
}

TEST_F(Wavefront, ASmallPassReachesTheFilmInItsOwnSubmits) {
    const std::vector<float> apart = draw({.timesShading = true});
    EXPECT_GT(tracer.accumulateMs(), 0);
    EXPECT_EQ(draw({}), apart);
    EXPECT_EQ(tracer.accumulateMs(), 0);
    // Each of many submits then holds the dispatch, and only the last may run it.
    const auto hurried = [](pool::Shape& shape) { shape.maxBudget = shape.workgroups = 1; };
    EXPECT_EQ(draw({.adjustShape = hurried}), apart);
    EXPECT_EQ(tracer.accumulateMs(), 0);
    EXPECT_GT(tracer.stats().submits, 2);
    EXPECT_EQ(tracer.stats().paths, 23 * 17 * 4);
}

TEST(WavefrontInARoom, LosesNoRayUnderAnySchedulerOrToACutLoop) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, glowingRoom(1));
    RenderSettings settings{.width = 61, .height = 37, .bounces = 20, .sampling = Sampling::Bsdf};
    settings.roulette = false;
    settings.environment = environmentMap(1, 1, {glm::vec3(0)});
    const auto expectWhole = [&](uint32_t samples, const render::Tuning& tuning) {
        tracer.restart({.eye = {0.1, 0.2, 0.3}}, settings, tuning);
        tracer.addSamples(samples);
        const Image image = tracer.image();
        for (size_t i = 0; i < image.rgba.size(); i += 4)
            ASSERT_NEAR(image.rgba[i], settings.bounces + 1, 1e-4);
        EXPECT_EQ(tracer.stats().rays, 61 * 37 * samples * (settings.bounces + 1));
    };
    for (const Scheduler scheduler : {Scheduler::Grid, Scheduler::Global, Scheduler::Manager}) {
        settings.scheduler = scheduler;
        expectWhole(1, {.wavefront = true, .waveSlots = 1500});
    }

    // One batch is more than an old lavapipe lets a subgroup loop over.
    const auto greedy = [](pool::Shape& shape) { shape.batchSize = 1u << 18; };
    settings.scheduler = Scheduler::Pool;
    settings.bounces = 1;
    expectWhole(64, {.adjustShape = greedy, .wavefront = true, .waveSlots = 1u << 18});
    EXPECT_EQ(tracer.runStats().cutSubmits > 0,
              tracer.integrator().findings().loopLimit.has_value());
}

}  // namespace
}  // namespace raypool::test
