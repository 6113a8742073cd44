#include <cmath>
#include <functional>

#include "api/early_renderer.hpp"
#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "core/scratch.hpp"
#include "raypool/raypool.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

using testing::ElementsAre;

constexpr ErrorCode kArgument = ErrorCode::InvalidArgument;
const RenderSettings kOnePixel{.width = 1, .height = 1};

// A quad behind the default camera, so that the picture is all environment.
Scene sceneOf(const scene::Material& material) {
    scene::World world;
    add(world, quad({0, 0, 5}, {1, 0, 0}, {0, 2, 0}), material);
    return api::sceneFromWorld(std::move(world));
}

float redOfOnePixel(const Scene& scene, const Environment& environment) {
    Renderer renderer(scene, "reference");
    renderer.restart({}, {.width = 1, .height = 1, .environment = environment});
    renderer.addSamples(1);
    return renderer.image().rgba[0];
}

TEST(Scene, IsValidatedAndDescribed) {
    const SceneInfo info = sceneOf(emitter({1, 1, 1})).info();
    EXPECT_EQ(info.triangles, 2);
    EXPECT_EQ(info.emissiveTriangles, 2);
    EXPECT_THAT(info.boundsMin, ElementsAre(-1, -2, 5));
    EXPECT_THAT(api::sceneFromWorld({}).info().boundsMax, ElementsAre(0, 0, 0));
    EXPECT_THAT(
        [] {
            sceneOf(lambert({2, 0, 0}));
        },
        isRefused(ErrorCode::InvalidInput, "base colour"));
}

TEST(Scene, RefusesBadOptions) {
    EXPECT_THAT([] { Scene::load("a.obj", {.clayAlbedo = 2}); }, isRefused(kArgument, "‹clay›"));
    const Scene empty = api::sceneFromWorld({});
    EXPECT_THAT([&] { empty.frame({}, 0); }, isRefused(kArgument, "aspect ratio"));
    EXPECT_THAT([&] { empty.frame({.distance = 0}, 1); }, isRefused(kArgument, "distance"));
    EXPECT_THAT([&] { empty.frame({NAN}, 1); }, isRefused(kArgument, "azimuth"));
}

TEST(Environment, LoadingMakesBadTexelsHarmless) {
    const Scratch folder;
    writeImage(folder / "sky.exr", {2, 1, {NAN, -1, INFINITY, 0, 5, -INFINITY, 2, 99}});
    EXPECT_THAT(loadEnvironment(folder / "sky.exr")->rgba, ElementsAre(0, 0, 5, 1, 5, 0, 2, 1));
    EXPECT_THAT([] { uniformEnvironment(1, -1, 1); }, isRefused(kArgument, "environment"));
}

TEST(Environment, ABuiltInOneKeepsItsName) {
    for (const std::string_view name : environmentNames()) {
        Job job;
        job.set("env", std::string(name));
        EXPECT_EQ(job.settings.environment, namedEnvironment(name));
        EXPECT_EQ(findSetting("env").stored(job), name);
    }
    EXPECT_EQ(environmentName(std::make_shared<Image>(*skyEnvironment())), "");
    EXPECT_EQ(environmentName(nullptr), "");
    EXPECT_THROW(namedEnvironment("cloudy"), Error);
}

TEST(Environment, IsTheStudioUnlessTheSceneLightsItself) {
    const Scene unlit = sceneOf(lambert({1, 1, 1}));
    const Scene lit = sceneOf(emitter({1, 1, 1}));
    EXPECT_GT(redOfOnePixel(unlit, nullptr), 0.1);
    EXPECT_EQ(redOfOnePixel(unlit, nullptr), redOfOnePixel(unlit, studioEnvironment()));
    EXPECT_EQ(redOfOnePixel(lit, nullptr), 0);
    EXPECT_FLOAT_EQ(redOfOnePixel(lit, uniformEnvironment(3, 0, 0)), 3);
}

TEST(Renderer, RefusesABadRestartByNameAndKeepsItsPicture) {
    using Spoil = std::function<void(Camera&, RenderSettings&)>;
    const std::pair<Spoil, std::string> faults[] = {
        {[](Camera& c, auto&) { c.eye = c.target; }, "same point"},
        {[](Camera& c, auto&) { c.up = c.eye; }, "along its view"},
        {[](Camera& c, auto&) { c.up = {}; }, "up is zero"},
        {[](Camera& c, auto&) { c.target[0] = NAN; }, "target is nan"},
        {[](Camera& c, auto&) { c.fovDegrees = 180; }, "field of view is 180"},
        {[](Camera& c, auto&) { c.orthographicHeight = 0; }, "orthographic height"},
        {[](auto&, auto& s) { s.width = 0; }, "not '0x"},
        {[](auto&, auto& s) { s.height = 16385; }, "x16385'"},
        {[](auto&, auto& s) { s.bounces = 1025; }, "‹bounces›"},
        {[](auto&, auto& s) { s.firstSample = limits::kSamples; }, "‹first-sample›"},
        {[](auto&, auto& s) { s.environmentStrength = -1; }, "strength"},
        {[](auto&, auto& s) { s.environmentRotationDegrees = INFINITY; }, "rotation"},
        {[](auto&, auto& s) {
             s.environment = std::make_shared<Image>(Image{2, 2});
         },
         "2x2"},
    };
    Renderer renderer(api::sceneFromWorld({}), "reference");
    renderer.restart({}, kOnePixel);
    renderer.addSamples(2);
    for (const auto& [spoil, words] : faults) {
        Camera camera;
        RenderSettings settings = kOnePixel;
        spoil(camera, settings);
        EXPECT_THAT([&] { renderer.restart(camera, settings); }, isRefused(kArgument, words));
    }
    EXPECT_EQ(renderer.stats().samplesPerPixel, 2);
}

TEST(Renderer, NeedsARestartAndEndsAtTheLastSample) {
    Renderer renderer(api::sceneFromWorld({}), "reference");
    EXPECT_EQ(renderer.device().type, "cpu");
    EXPECT_THAT([&] { renderer.addSamples(1); }, isRefused(kArgument, "restart"));
    EXPECT_THAT([&] { renderer.image(); }, isRefused(kArgument, "restart"));
    renderer.restart({}, {.width = 1, .height = 1, .firstSample = limits::kSamples - 1});
    renderer.addSamples(1);
    EXPECT_THAT([&] { renderer.addSamples(1); }, isRefused(kArgument, "number of samples"));
}

TEST(Renderer, OpensBeforeItHasAScene) {
    for (const char* device : {"reference", "auto"}) {
        Renderer renderer = api::EarlyRenderer(device).take();
        EXPECT_THAT([&] { renderer.restart({}, kOnePixel); }, isRefused(kArgument, "setScene"));
        // Settings that were not expected work too.
        renderer.setScene(api::sceneFromWorld(glowingRoom(0)),
                          {.expectedSettings = RenderSettings{.traversal = Traversal::Driver}});
        renderer.restart({.eye = {0, 0, 0.5}}, kOnePixel);
        renderer.addSamples(1);
        EXPECT_THAT(renderer.image().rgba, testing::Each(testing::FloatEq(1))) << device;
    }
}

TEST(Renderer, HasNoSceneAfterAFailureAndThenTakesAnother) {
    const Scene room = api::sceneFromWorld(glowingRoom(0));
    Renderer renderer(room);
    EXPECT_THAT([&] { renderer.setScene(room, {.expectedSettings = RenderSettings{.width = 0}}); },
                isRefused(kArgument, ""));
    EXPECT_THAT([&] { renderer.restart({}, kOnePixel); }, isRefused(kArgument, "setScene"));
    renderer.setScene(room);
    EXPECT_THAT([&] { renderer.startImage(); }, isRefused(kArgument, "restart"));
}

TEST(Renderer, AStartedImageOutlivesItsRenderer) {
    for (const char* device : {"reference", "auto"}) {
        std::future<Image> picture;
        {
            Renderer renderer(api::sceneFromWorld(glowingRoom(0)), device);
            renderer.restart({.eye = {0, 0, 0.5}}, kOnePixel);
            renderer.addSamples(1);
            picture = renderer.startImage();
            renderer.restart({}, kOnePixel);
        }
        EXPECT_THAT(picture.get().rgba, ElementsAre(1, 1, 1, 1)) << device;
    }
}

TEST(Renderer, AFailureToOpenEarlyShowsOnlyWhenItIsTaken) {
    EXPECT_NO_THROW(api::EarlyRenderer("no such card"));
    EXPECT_THAT([] { api::EarlyRenderer("no such card").take(); },
                isRefused(ErrorCode::Device, "no such card"));
}

TEST(Renderer, OutlivesItsSceneAndMovesOnEveryDevice) {
    for (const char* device : {"reference", "auto"}) {
        Renderer first(api::sceneFromWorld(glowingRoom(0)), device);
        first.restart({.eye = {0, 0, 0.5}}, kOnePixel);
        Renderer second = std::move(first);
        second.addSamples(3);
        EXPECT_THAT(second.image().rgba, testing::Each(testing::FloatEq(1))) << device;
    }
}

}  // namespace
}  // namespace raypool::test
