#include "scene/light_units.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "support/worlds.hpp"

namespace raypool::test {
namespace {

constexpr const char* kBlender = "Khronos glTF Blender I/O v4.2.57";

// A cube on a floor, under a lamp of so many watts in Blender.
scene::World setUnderLamp(float watts, float factor, float floorHalf = 4) {
    scene::World world;
    add(world, quad({}, {floorHalf, 0, 0}, {0, 0, -floorHalf}), {});
    add(world, box({-1, 0, -1}, {1, 2, 1}), {});
    const float candela = factor * watts / (4 * std::numbers::pi_v<float>);
    world.lights = {{.intensity = glm::vec3(candela), .position = {3, 5, 2}}};
    return world;
}

TEST(LightUnits, BlendersModeIsToldFromTheLight) {
    for (const float watts : {100.0f, 1000.0f, 5000.0f}) {
        for (const float floorHalf : {4.0f, 2000.0f}) {
            SCOPED_TRACE(testing::Message() << watts << " W, floor " << floorHalf);
            EXPECT_FLOAT_EQ(scene::chooseLightScale(setUnderLamp(watts, 683, floorHalf), kBlender),
                            1.0f / 683);
            EXPECT_EQ(scene::chooseLightScale(setUnderLamp(watts, 1, floorHalf), kBlender), 1);
        }
    }
}

TEST(LightUnits, OtherWritersAreTakenAtTheirWord) {
    const scene::World world = setUnderLamp(1000, 683);
    for (const char* generator :
         {"", "THREE.GLTFExporter", "Khronos glTF Blender I/O v3.3.27",
          "Khronos glTF Blender I/O v1.7.33", "Khronos glTF Blender I/O v"}) {
        EXPECT_EQ(scene::chooseLightScale(world, generator), 1) << generator;
    }
    EXPECT_LT(scene::chooseLightScale(world, "Khronos glTF Blender I/O v3.4.50"), 1);
    EXPECT_LT(scene::chooseLightScale(world, "Khronos glTF Blender I/O v10.0.1"), 1);
}

}  // namespace
}  // namespace raypool::test
