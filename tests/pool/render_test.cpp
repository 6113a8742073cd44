// What the renderer builds on the pool: its schedulers, its trace and its exposure meter.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <regex>

#include "pool/shared_queue.hpp"
#include "render/exposure.hpp"
#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::render {
namespace {

using testing::HasSubstr;

// Its paths differ in length, so that each scheduler deals them out in another way.
scene::World ballOnAFloor() {
    scene::World world;
    test::add(world, test::sphere({0, 0, 0}, 1), test::lambert({0.9, 0.6, 0.3}));
    test::add(world, test::quad({0, -1, 0}, {3, 0, 0}, {0, 0, -3}), test::lambert(glm::vec3(0.8)));
    return world;
}

void renderBall(PathTracer& tracer, Scheduler scheduler, uint32_t seed = 0) {
    RenderSettings settings{.width = 37, .height = 23, .seed = seed};
    settings.scheduler = scheduler;
    settings.environment = uniformEnvironment(1, 1, 1);
    tracer.restart({.eye = {0, 1, 4}, .target = {0, 0, 0}}, settings);
    tracer.addSamples(4);
}

TEST(Schedulers, AllGiveTheSamePicture) {
    const scene::World world = ballOnAFloor();
    PathTracer tracer(test::sharedQueue().device(), world);
    renderBall(tracer, Scheduler::Pool, 1);
    const Image otherSeed = tracer.image();
    renderBall(tracer, Scheduler::Pool);
    const Image expected = tracer.image();
    ASSERT_GT(compareImages(otherSeed, expected).rmse, 0.01) << "too smooth to show a stray path";
    for (const Scheduler scheduler : {Scheduler::Grid, Scheduler::Global, Scheduler::Manager}) {
        renderBall(tracer, scheduler);
        EXPECT_LT(compareImages(tracer.image(), expected).rmse, 1e-6);
    }
}

size_t matchesOf(const char* pattern, const std::string& text) {
    const std::regex regex(pattern);
    return std::distance(std::sregex_iterator(text.begin(), text.end(), regex), {});
}

TEST(Trace, KeepsTheOrderOnADeviceWithNoClock) {
    gpu::Adapter clockless = test::sharedQueue().device().adapter();
    clockless.hasShaderClock = false;
    pool::Trace trace(clockless);
    const scene::World world = ballOnAFloor();
    PathTracer tracer(test::sharedQueue().device(), world);
    tracer.recordBatches(&trace);
    renderBall(tracer, Scheduler::Grid);
    EXPECT_THAT(trace.json(), HasSubstr(R"("time":"order","events_left_out":0)"));
    EXPECT_GE(matchesOf(R"("ts":\d+\.000,"dur":[1-9]\d*\.000,"name":"batch)", trace.json()),
              37 * 23 * 4 / 64);
}

TEST(Trace, SpreadsAWrappingClockOverTheSubmitAndCountsWhatFoundNoRoom) {
    pool::Trace trace(gpu::Adapter{.hasBallots = true, .hasShaderClock = true});
    const std::vector<pool::PoolEvent> events{
        {7, 3, 1, ~0u - 9}, {8, 3, 1, 10}, {pool::kPoolNone, 3, 1, 40}};
    trace.add({}, {.eventCount = 5, .lastTick = 90}, events, 1);
    EXPECT_EQ(trace.room(), pool::kPoolTraceEvents - 3);
    for (const char* part : {R"("ts":0.000,"dur":200.000,"name":"batch 7")",
                             R"("ts":200.000,"dur":300.000,"name":"batch 8")", "workgroup 3",
                             "subgroup 1", R"("events_left_out":2)"}) {
        EXPECT_THAT(trace.json(), HasSubstr(part));
    }
}

struct Area {
    uint32_t pixels;
    float light;
    float alpha = 1;
};

// Both meters must agree.
float exposureOf(const std::vector<Area>& areas) {
    Image picture{.height = 1};
    for (const auto [pixels, light, alpha] : areas) {
        picture.width += pixels;
        for (uint32_t i = 0; i < pixels; ++i) {
            picture.rgba.insert(picture.rgba.end(), {light, light, light, alpha});
        }
    }
    const float stops = meterExposure(picture, &test::sharedQueue().device());
    EXPECT_NEAR(meterExposure(picture, nullptr), stops, 1e-3);
    return stops;
}

TEST(Exposure, BringsTheGeometricMeanToMiddleGrey) {
    EXPECT_NEAR(exposureOf({{1, 0.18f}}), 0, 1e-4);
    EXPECT_NEAR(exposureOf({{500, 0.18f * 256}, {500, 0.18f * 4096}}), -10, 1e-3);
    EXPECT_NEAR(exposureOf({{100, 0.18f / 1024, 0.25f}}), 8, 1e-3) << "light is premultiplied";
    EXPECT_EQ(exposureOf({{1, 1e38f}}), -100);
    EXPECT_EQ(exposureOf({{100, 0}}), 0);
}

TEST(Exposure, IsNotFooledByBackgroundsLampsOrBadPixels) {
    constexpr Area kSubject{1000, 0.18f / 8};
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    const std::vector<std::vector<Area>> pictures{
        {kSubject, {100'000, 0}},
        {kSubject, {5000, 1e-7f}},
        {kSubject, {50, 1e6f}, {100'000, 0}},
        {kSubject, {5000, 9, 0}},
        {kSubject, {900, kInfinity}, {900, NAN}, {900, 1, NAN}, {900, 1, kInfinity}, {900, -1}},
    };
    for (const std::vector<Area>& areas : pictures) EXPECT_NEAR(exposureOf(areas), 3, 0.01);
}

}  // namespace
}  // namespace raypool::render
