#include <gtest/gtest.h>

#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

const std::vector<View> kViews{
    {{.eye = {3, 2, 5}}, 1},
    {{.eye = {-4, 1, 1}, .fStop = 0.1, .nearPlane = 3}, 2},
    {{.eye = {0, 1, 4}, .distortion = {.k1 = 0.05, .fisheye = true}}, 2},
    {{.eye = {0, 5, 1}, .orthographicHeight = 4}, 7},
};

void expectEachAsAlone(const scene::World& world, RenderSettings settings, uint32_t samples,
                       const render::Tuning& tuning) {
    const gpu::Device device("auto");
    render::PathTracer tracer(device, world);
    settings.environment = environmentMap(1, 1, {glm::vec3(1)});
    tracer.restartViews(kViews, settings, tuning);
    tracer.addSamples(samples);
    const uint64_t paths = tracer.stats().paths;
    std::vector<std::future<Image>> together = tracer.startImages();
    ASSERT_EQ(together.size(), kViews.size());

    uint64_t pathsAlone = 0;
    for (size_t i = 0; i < kViews.size(); ++i) {
        SCOPED_TRACE(i);
        settings.seed = kViews[i].seed;
        tracer.restart(kViews[i].camera, settings);
        tracer.addSamples(samples);
        pathsAlone += tracer.stats().paths;
        const Image alone = tracer.image();
        const Image image = together[i].get();
        EXPECT_EQ(image.rgba, alone.rgba);
        ASSERT_EQ(image.channels.size(), alone.channels.size());
        for (size_t c = 0; c < alone.channels.size(); ++c)
            EXPECT_EQ(image.channels[c].values, alone.channels[c].values) << alone.channels[c].name;
    }
    EXPECT_EQ(paths, pathsAlone);
}

scene::World ballOnAFloor(const scene::Material& material) {
    scene::World world;
    add(world, box({-2, -1.5f, -2}, {2, -1, 2}), lambert({0.8f, 0.5f, 0.3f}));
    add(world, sphere({}, 1), material);
    return world;
}

// No pass holds a whole number of views, and no view a whole number of strips.
TEST(ManyViews, HaveTheBytesOfEachAloneInAWavefront) {
    RenderSettings settings{.width = 13, .height = 11, .bounces = 3, .transparent = true};
    settings.aovs = {true, true, true, true, NormalSpace::Camera};
    expectEachAsAlone(ballOnAFloor(metal(glm::vec3(0.9f), 0.3f)), settings, 3,
                      {.maxPassPaths = 200});
}

TEST(ManyViews, EachStopsAtItsOwnNoiseLevelInOneKernel) {
    const RenderSettings settings{.width = 13, .height = 11, .bounces = 3, .noise = 0.05f};
    expectEachAsAlone(ballOnAFloor(lambert(glm::vec3(0.7f))), settings, 1000, {});
}

}  // namespace
}  // namespace raypool::test
