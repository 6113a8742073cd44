#include <gtest/gtest.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "api/scene_data.hpp"
#include "jobs/budget.hpp"
#include "pool/shared_queue.hpp"
#include "raypool/renderer.hpp"
#include "render/path_tracer.hpp"
#include "support/worlds.hpp"

namespace raypool::render {
namespace {

// It has emitters, a repeated mesh, vertex normals, and two floors in one place.
scene::World litBalls() {
    scene::World world;
    const scene::Mesh floor = test::quad({0, -1, 0}, {3, 0, 0}, {0, 0, -3});
    test::add(world, floor, test::lambert({0.8, 0.1, 0.1}));
    test::add(world, floor, test::lambert({0.1, 0.8, 0.1}));
    test::add(world, test::sphere({0, 1.5, 0}, 0.4f), test::emitter({9, 7, 5}));
    test::add(world, test::sphere({0, 0, -1}, 1, 24, 12), test::lambert(glm::vec3(0.7)));
    const uint32_t ball =
        test::add(world, test::sphere({-1, -0.5, 1}, 0.5f), test::lambert({0.3, 0.6, 0.9}));
    test::addCopy(world, ball, glm::translate(glm::dmat4(1.0), {2, 0, 0}));
    return world;
}

Image pictureOf(const scene::World& world, TreeBuilder tree) {
    RenderSettings settings{.width = 48, .height = 32, .bounces = 3};
    settings.environment = uniformEnvironment(0.1f, 0.1f, 0.1f);
    const gpu::Device& device = test::sharedQueue().device();
    PathTracer tracer(device, world, {.mostCopiedTriangles = 0, .tree = tree},
                      [&](PathTracer& early) { early.warmUp(settings); });
    const uint64_t before = device.usage().submits;
    tracer.restart({.eye = {0, 1, 5}, .target = {0, 0, 0}}, settings);
    EXPECT_EQ(device.usage().submits, before) << "the kernel or the sky was not ready";
    tracer.addSamples(4);
    EXPECT_EQ(tracer.stats().tree.onDevice, tree == TreeBuilder::Device);
    EXPECT_GT(tracer.stats().tree.seconds, 0);
    return tracer.image();
}

TEST(DeviceBvh, GivesTheSameBytesAsTheHosts) {
    const scene::World world = litBalls();
    const Image expected = pictureOf(world, TreeBuilder::Host);
    ASSERT_GT(std::ranges::max(expected.rgba), 5) << "the emitter is not seen";
    EXPECT_TRUE(pictureOf(world, TreeBuilder::Device).rgba == expected.rgba);
}

TEST(BvhBytes, AreAtMostSeventyATriangleOfASmoothMesh) {
    scene::World world;
    test::add(world, test::sphere({0, 0, 0}, 1, 96, 48), test::lambert(glm::vec3(0.7)));
    const uint64_t triangles = world.meshes.front()->triangles.size();
    for (const TreeBuilder tree : {TreeBuilder::Host, TreeBuilder::Device}) {
        DeviceScene scene(test::sharedQueue());
        scene.update(std::make_shared<scene::World>(world), {.tree = tree});
        scene.finish();
        EXPECT_GT(scene.bvhStats().bytes, sizeof(interop::Triangle) * triangles);
        EXPECT_LE(scene.bvhStats().bytes, 70 * triangles);
    }
}

TEST(DeviceBvh, ShowsOnlyTheSkyOfAnEmptyScene) {
    Renderer renderer(api::sceneFromWorld({}), "auto", {.tree = TreeBuilder::Device});
    RenderSettings settings{.width = 4, .height = 4};
    settings.environment = uniformEnvironment(0.1f, 0.1f, 0.1f);
    renderer.restart({.eye = {0, 1, 5}, .target = {0, 0, 0}}, settings);
    renderer.addSamples(1);
    EXPECT_TRUE(renderer.stats().tree.onDevice);
    EXPECT_FLOAT_EQ(std::ranges::min(renderer.image().rgba), 0.1f);
}

TEST(AutomaticBvh, TakesTheDeviceOnlyWhereItSavesTime) {
    gpu::Adapter adapter{.info = {.type = "discrete"}};
    constexpr uint64_t kPreview = 1 << 24;
    EXPECT_TRUE(prefersDeviceBvh(adapter, 1'000'000, kPreview));
    EXPECT_TRUE(prefersDeviceBvh(adapter, 250'000, uint64_t{1920} * 1080 * 1024));
    EXPECT_FALSE(prefersDeviceBvh(adapter, 1'000'000, 10'000 * kPreview));
    EXPECT_FALSE(prefersDeviceBvh(adapter, 1000, kPreview));
    adapter.info.type = "software";
    EXPECT_FALSE(prefersDeviceBvh(adapter, 1'000'000, kPreview));
}

TEST(AutomaticBvh, ExpectsTheLesserOfTheSamplesAndTheTime) {
    const auto pathsOf = [](const char* samples, const char* seconds) {
        Job job;
        job.set("spp", samples);
        job.set("time", seconds);
        return jobs::expectedPaths(job, 100);
    };
    EXPECT_EQ(pathsOf("16", "60"), 1600);
    EXPECT_EQ(pathsOf("1000000000", "1"), 200'000'000);
}

}  // namespace
}  // namespace raypool::render
