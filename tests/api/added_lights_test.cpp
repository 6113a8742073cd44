#include <gmock/gmock.h>

#include "api/scene_data.hpp"
#include "raypool/raypool.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

Scene cubeUnder(const std::vector<std::string>& lights) {
    scene::World world;
    add(world, box(glm::vec3(-1), glm::vec3(1)), lambert(glm::vec3(0.6f)));
    Job job;
    for (const std::string& light : lights) job.set("add-light", light);
    return api::sceneFromWorld(world).with(job.load);
}

Image pictureFromAbove(const Scene& scene, uint32_t bounces) {
    Renderer renderer(scene, "reference");
    renderer.restart({.eye = {0, 9, 0}, .up = {0, 0, -1}, .orthographicHeight = 8},
                     {.width = 8,
                      .height = 8,
                      .bounces = bounces,
                      .filter = PixelFilter::Box,
                      .environment = uniformEnvironment(0, 0, 0),
                      .transparent = true,
                      .aovs = {.baseColor = true, .depth = true, .id = true}});
    renderer.addSamples(1);
    return renderer.image();
}

TEST(AddedLights, HiddenOnesLeaveTheViewTheAovsAndTheFramingAlone) {
    const Scene bare = cubeUnder({});
    const Scene lit = cubeUnder({"area position=0,3,0 target=0,9,0 size=6,2",
                                 "point position=0,5,0 radius=2", "sun position=0,-1,0 angle=90"});
    const Image expected = pictureFromAbove(bare, 0);
    const Image seen = pictureFromAbove(lit, 0);
    EXPECT_EQ(seen.rgba, expected.rgba);
    ASSERT_EQ(seen.channels.size(), 6u);
    for (size_t i = 0; i < seen.channels.size(); ++i)
        EXPECT_EQ(seen.channels[i].values, expected.channels[i].values) << seen.channels[i].name;
    EXPECT_EQ(lit.frame({}, 1).eye, bare.frame({}, 1).eye);

    const Image panel =
        pictureFromAbove(cubeUnder({"area position=0,3,0 target=0,9,0 size=6,2 visible"}), 0);
    for (size_t i = 0; i < 64; ++i) {
        const bool isOnPanel = i % 8 >= 1 && i % 8 <= 6 && i / 8 >= 3 && i / 8 <= 4;
        EXPECT_EQ(panel.rgba[4 * i], isOnPanel ? 1 : 0) << i;
    }
}

// Each gives the cube's top about 280 lux, which a white surface would show as 89.
TEST(AddedLights, TheMeterReadsThemWhateverTheirSize) {
    for (const std::string light :
         {"area position=0,11,0 size=2,1 intensity=14000",
          "area position=0,11,0 size=2,1 intensity=14000 visible",
          "point position=0,11,0 radius=5 intensity=28000", "sun angle=90 intensity=280"}) {
        const Camera camera{.eye = {0, 3, 0}, .up = {0, 0, -1}};
        const Look look = chooseLook(cubeUnder({light}), {&camera, 1}, {.width = 8, .height = 8});
        EXPECT_EQ(look.exposureStops, -7) << light;
    }
}

TEST(AddedLights, OptionsSizeAFilesLampsOnceItIsNormalized) {
    scene::World world;
    world.lights = {{}, {.kind = scene::LightKind::Directional}};
    const Scene soft = api::sceneFromWorld(world).with({.suns = {{}},
                                                        .normalization = Normalization{.scale = 3},
                                                        .lightRadius = 0.5,
                                                        .sunAngleDegrees = 90});
    const std::vector<scene::PunctualLight>& lights = soft.data().world().lights;
    EXPECT_EQ(lights.at(0).radius, 0.5f);
    for (const size_t sun : {1, 2}) EXPECT_NEAR(lights.at(sun).angleRadians, 1.5708, 1e-4);
}

TEST(AddedLights, ABadTextNamesItsFault) {
    for (const auto& [text, fault] : std::vector<std::array<std::string, 2>>{
             {"lamp", "expected one of point, spot, sun, area"},
             {"area radius=2", "'radius' is no key of this type of light"},
             {"area size=1,2,3", "size: expected"},
             {"point intensity", "intensity: expected a number"},
             {"sun angle=181", "from 0 to 180"},
             {"spot position=0,0,0", "target must differ"}}) {
        EXPECT_THAT([&light = text] { Job().set("add-light", light); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(fault)));
    }
}

}  // namespace
}  // namespace raypool::test
