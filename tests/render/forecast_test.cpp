#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "pool/shared_queue.hpp"
#include "render/device_scene.hpp"
#include "render/features.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

// Each adds to the one before it.
std::vector<scene::World> worldsToForecast() {
    scene::World world;
    add(world, quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), lambert(glm::vec3(0.5f)));
    std::vector<scene::World> worlds{{}, world};
    const uint32_t ball = add(world, sphere({0, 0, 2}, 1), solidGlass(glm::vec3(1.0f), 1.5f));
    addCopy(world, ball, glm::translate(glm::dmat4(1.0), {3, 0, 0}));
    world.lights.push_back({.kind = scene::LightKind::Directional, .intensity = {1, 1, 1}});
    worlds.push_back(world);
    world.lights.push_back({.kind = scene::LightKind::Point, .intensity = {1, 0, 0}});
    worlds.push_back(world);
    world.lights.clear();
    add(world, quad({0, 4, 0}, {1, 0, 0}, {0, 0, 1}), emitter({1, 2, 3}));
    worlds.push_back(world);
    return worlds;
}

TEST(Forecast, NamesTheFeaturesThatThePictureThenHas) {
    const Environment map = environmentMap(2, 1, {{3, 0, 1}, {0, 1, 0}});
    const RenderSettings pictures[] = {
        {.environment = map},
        {.environment = map, .environmentStrength = 0},
        {.environment = environmentMap(1, 1, {glm::vec3(1)}), .transparent = true},
        {.environment = environmentMap(1, 1, {glm::vec3(1)}), .ground = true},
        {.environment = environmentMap(1, 1, {glm::vec3(0)}),
         .ground = true,
         .aovs = {.depth = true}}};
    const pack::Options options{.mostCopiedTriangles = 0, .tree = TreeBuilder::Host};
    render::DeviceScene scene(sharedQueue());
    render::DeviceEnvironment environment(sharedQueue());
    for (const scene::World& world : worldsToForecast()) {
        scene.update(std::make_shared<scene::World>(world), options);
        scene.finish();
        for (RenderSettings settings : pictures) {
            for (const Sampling sampling : {Sampling::Mis, Sampling::Bsdf, Sampling::Light}) {
                settings.sampling = sampling;
                EXPECT_EQ(render::forecastFeatures(world, options, settings),
                          scene.featuresFor(settings, environment.stage(settings)));
            }
        }
    }
}

}  // namespace
}  // namespace raypool::test
