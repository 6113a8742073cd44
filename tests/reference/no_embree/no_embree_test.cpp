#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/corrections.hpp"
#include "api/scene_data.hpp"
#include "raypool/error.hpp"
#include "raypool/look.hpp"
#include "raypool/renderer.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

TEST(WithoutEmbree, TheReferenceIsRefusedWithTheCause) {
    EXPECT_THAT([] { Renderer("reference"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("built without Embree")));
}

TEST(WithoutEmbree, TheLightIsMeteredAndFacesInOnePlaceAreFound) {
    scene::World world;
    add(world, quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), lambert({1, 1, 1}));
    add(world, quad({0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}), lambert({1, 0, 0}));
    const Scene scene = api::sceneFromWorld(world);
    const Camera camera;
    const RenderSettings settings{.environment = uniformEnvironment(48, 48, 48)};
    EXPECT_EQ(chooseLook(scene, {&camera, 1}, settings).exposureStops, -6);
    EXPECT_THAT(api::correctionsSinceFirstRelease(scene, camera, settings), testing::SizeIs(1));
}

}  // namespace
}  // namespace raypool::test
