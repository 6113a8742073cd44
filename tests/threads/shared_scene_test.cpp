// What a program may do on several threads at once. `tools/sanitize thread` looks for races in it.
#include <gtest/gtest.h>

#include <future>

#include "raypool/raypool.hpp"

namespace raypool {
namespace {

// Each step fills some cache of the scene, or of the process, when it is the first to come.
std::vector<float> pictureOf(const Scene& shared, const char* device) {
    const Scene scene = shared.with({.spinDegrees = 10});
    EXPECT_EQ(scene.info().triangles, shared.info().triangles);
    Renderer renderer(shared, device);
    renderer.restart(shared.frame({}, 1), {.width = 8, .height = 8, .bounces = 2});
    renderer.addSamples(1);
    return renderer.startImage().get().rgba;
}

TEST(Threads, ShareASceneThatNoneHasUsedYet) {
    for (const char* device : {"reference", "auto"}) {
        const Scene scene = Scene::load(RAYPOOL_ASSETS "/cornell.obj");
        auto other = std::async(std::launch::async, pictureOf, std::cref(scene), device);
        const std::vector<float> picture = pictureOf(scene, device);
        EXPECT_EQ(other.get(), picture) << device;
    }
}

}  // namespace
}  // namespace raypool
