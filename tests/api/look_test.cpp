#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "api/default_environment.hpp"
#include "api/scene_data.hpp"
#include "raypool/raypool.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

constexpr auto kPiLux = std::numbers::pi_v<float>;  // shows a surface that faces it in its albedo
const RenderSettings kSquare{.width = 12, .height = 12};
const Camera kInRoom{.eye = {0, 0, 0.9}, .fovDegrees = 70};

scene::World cubeOf(const scene::Material& material) {
    scene::World world;
    add(world, box(glm::vec3(-1), glm::vec3(1)), material);
    return world;
}

scene::World cubeWith(const scene::PunctualLight& lamp) {
    scene::World world = cubeOf(lambert(glm::vec3(0.6f)));
    world.lights = {lamp};
    return world;
}

// From behind the default orbit's camera, or with -1 from before it and above.
scene::PunctualLight sunOf(float lux, float side = 1) {
    return {.kind = scene::LightKind::Directional,
            .intensity = glm::vec3(lux),
            .direction = glm::normalize(glm::vec3(-1, -1, -side))};
}

// Its ceiling has a square hole, `opening` wide.
scene::World roomWithSkylight(float opening) {
    scene::World world;
    const scene::Material wall = lambert(glm::vec3(0.5f));
    add(world, quad({0, -1, 0}, {1, 0, 0}, {0, 0, -1}), wall);
    for (const glm::vec3 out : {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::vec3 along(out.z, 0, -out.x);
        add(world, quad(out, along, {0, 1, 0}), wall);
        add(world, quad(glm::vec3(0, 1, 0) + (1 + opening / 2) * out, along, out), wall);
    }
    return world;
}

Look lookOf(const scene::World& world, const RenderSettings& settings = kSquare,
            const std::optional<Camera>& from = {}) {
    const Scene scene = api::sceneFromWorld(world);
    const Camera camera = from.value_or(scene.frame({}, 1));
    return chooseLook(scene, {&camera, 1}, settings);
}

RenderSettings inUniformLight(float level, float strength = 1) {
    RenderSettings settings = kSquare;
    settings.environment = uniformEnvironment(level, level, level);
    settings.environmentStrength = strength;
    return settings;
}

bool isPlainStudio(const Look& look) {
    return look.environment == studioEnvironment() && look.environmentStrength == 1 &&
           look.exposureStops == 0 && look.toneCurve == ToneCurve::Neutral && look.warning.empty();
}

TEST(Look, TheStudioLightsWhatTheScenesLightsDoNot) {
    EXPECT_TRUE(isPlainStudio(lookOf(cubeOf({.emission = glm::vec3(0.02f)})))) << "a faint glow";
    EXPECT_TRUE(isPlainStudio(lookOf(cubeWith(sunOf(0.05f))))) << "a weak lamp";
    EXPECT_TRUE(isPlainStudio(lookOf(cubeWith({.intensity = glm::vec3(900)})))) << "one inside";
    for (const float half : {0.02f, 0.95f}) {
        scene::World world = cubeOf(lambert(glm::vec3(0.6f)));
        add(world, quad({0, 0, 1.01f}, {half, 0, 0}, {0, half, 0}), emitter(glm::vec3(20)));
        EXPECT_TRUE(isPlainStudio(lookOf(world))) << "a button or a screen of " << half;
    }
    scene::World chrome = cubeOf(metal(glm::vec3(0.9f), 0));
    chrome.lights = {sunOf(kPiLux)};
    EXPECT_TRUE(isPlainStudio(lookOf(chrome))) << "a mirror shows a lamp as a glint only";
}

TEST(Look, WhatLightsItselfStaysAsItIs) {
    scene::World room = roomWithSkylight(1);
    room.lights = {{.position = {0, 0.3, 0.3}}};
    scene::World street;  // one lamp lights a third of what the camera sees
    add(street, quad({}, {30, 0, 0}, {0, 0, -30}), lambert(glm::vec3(0.3f)));
    add(street, box({5, 0, -9}, {9, 8, -5}), lambert(glm::vec3(0.3f)));
    street.lights = {{.intensity = glm::vec3(30), .position = {0, 3, 0}}};
    for (const Look& look :
         {lookOf(cubeWith(sunOf(kPiLux))), lookOf(cubeOf(emitter(glm::vec3(0.7f)))),
          lookOf(room, kSquare, kInRoom), lookOf(street, kSquare, Camera{.eye = {0, 4, 12}})}) {
        EXPECT_EQ(look.environment, api::blackEnvironment());
        EXPECT_EQ(look.exposureStops, 0);
    }
}

TEST(Look, DarkOrWhitePaintIsNotMistakenForBadLight) {
    for (const scene::Material& paint :
         {lambert(glm::vec3(0)), plastic(glm::vec3(0.01f), 0.3f), lambert(glm::vec3(1)),
          metal(glm::vec3(0.05f), 0), solidGlass(glm::vec3(1), 1.5f)}) {
        scene::World world = cubeOf(paint);
        EXPECT_TRUE(isPlainStudio(lookOf(world)));
        add(world, quad({0, -1, 0}, {9, 0, 0}, {0, 0, -9}), lambert(glm::vec3(0.01f)));
        EXPECT_TRUE(isPlainStudio(lookOf(world)));
    }
}

TEST(Look, ExposureBringsAnyLightToTheSameLevel) {
    const scene::World cube = cubeOf(lambert(glm::vec3(0.6f)));
    for (const float stops : {-20.0f, -6.0f, 5.0f, 17.0f}) {
        const float level = 0.7f * std::exp2(stops);
        EXPECT_EQ(lookOf(cube, inUniformLight(level)).exposureStops, -stops);
    }
    for (const float level : {0.2f, 1.0f, 2.0f}) {
        EXPECT_EQ(lookOf(cube, inUniformLight(level)).exposureStops, 0) << level;
    }
    // Each face has 100,000 / (π √3), which is 2 to the 14.2.
    EXPECT_EQ(lookOf(cubeWith(sunOf(1e5f))).exposureStops, -15);
    EXPECT_EQ(lookOf(cubeOf(emitter(glm::vec3(3000)))).exposureStops, -13);
}

TEST(Look, ARoomThatIsLitThroughAHoleIsExposedToShowIt) {
    for (const float opening : {0.5f, 0.15f}) {
        const Scene scene = api::sceneFromWorld(roomWithSkylight(opening));
        const Look look = chooseLook(scene, {&kInRoom, 1}, kSquare);
        Renderer renderer(scene, "reference");
        renderer.restart(kInRoom, {.width = 1, .height = 1, .filter = PixelFilter::Box});
        renderer.addSamples(20000);
        const float shown = renderer.image().rgba[0] * std::exp2(look.exposureStops);
        EXPECT_THAT(shown, testing::AllOf(testing::Gt(0.1), testing::Lt(0.6))) << opening;
    }
}

TEST(Look, TheSkyIsExposedFromNoonToDuskButNeverBurntOut) {
    RenderSettings settings = kSquare;
    settings.environment = skyEnvironment();
    const auto stopsUnder = [&](const glm::vec3& toSun, float lux) {
        scene::PunctualLight sun = sunOf(lux);
        sun.direction = -glm::normalize(toSun);
        const Camera level{.eye = {0, 0, 5}};
        return lookOf(cubeWith(sun), settings, level).exposureStops;
    };
    EXPECT_EQ(lookOf(cubeOf(lambert(glm::vec3(0.6f))), settings).exposureStops, 0);
    EXPECT_EQ(stopsUnder({0, 1, 1}, 4), 0);
    EXPECT_NEAR(stopsUnder({0, 1, 1}, 4 << 15), -15, 1);
    EXPECT_GT(stopsUnder({1, -0.05, 0}, 4), 5);
    const float beforeTheSky = stopsUnder({0, 0.1, -1}, 4);
    settings.transparent = true;
    EXPECT_LT(beforeTheSky, stopsUnder({0, 0.1, -1}, 4) - 1);
}

TEST(Look, TheStudioIsScaledToFillTheShadowOfAStrongSun) {
    const Look look = lookOf(cubeWith(sunOf(1e5f, -1)));
    EXPECT_EQ(look.environment, studioEnvironment());
    EXPECT_EQ(look.environmentStrength, 16384);
    EXPECT_THAT(look.exposureStops, testing::AnyOf(-15, -16));
}

TEST(Look, WhatIsGivenWins) {
    const scene::World cube = cubeOf({.emission = glm::vec3(0.02f)});
    const RenderSettings black = inUniformLight(0);
    EXPECT_EQ(lookOf(cube, black).environment, black.environment);
    for (const float strength : {0.01f, 50.0f}) {
        const Look look = lookOf(cube, inUniformLight(1, strength));
        EXPECT_EQ(look.environmentStrength, strength);
        EXPECT_EQ(look.exposureStops, 0) << "it must not undo the strength";
    }
    EXPECT_EQ(lookOf(cube, inUniformLight(1000, 0.001f)).exposureStops, 0) << "nor repeat it";

    const Scene lit = api::sceneFromWorld(cube).with({.suns = {{.lux = 0.01f}}});
    const Camera camera = lit.frame({}, 1);
    EXPECT_EQ(chooseLook(lit, {&camera, 1}, kSquare).environment, api::blackEnvironment());
}

TEST(Look, OnlyAModelThatIsAllUnlitLosesItsToneCurve) {
    scene::World world = cubeOf(unlit(glm::vec3(0.01f)));
    EXPECT_EQ(lookOf(world).toneCurve, ToneCurve::None);
    EXPECT_EQ(lookOf(world, inUniformLight(1e4f)).exposureStops, 0);
    add(world, sphere({0, 1, 0}, 0.1f), lambert(glm::vec3(0.5f)));
    EXPECT_TRUE(isPlainStudio(lookOf(world)));
}

TEST(Look, AClosedShellOfSingleSidedFacesIsNamed) {
    scene::World world = cubeOf(lambert(glm::vec3(0.6f)));
    add(world, insideOut(box(glm::vec3(-1.1f), glm::vec3(1.1f))), {.doubleSided = false});
    EXPECT_THAT(lookOf(world).warning, testing::HasSubstr("single-sided"));
    world.meshes[1].edit().triangles.resize(4);
    EXPECT_EQ(lookOf(world).warning, "");
}

TEST(Look, DependsOnNeitherThePlaceNorTheSamplesNorThePicturesSize) {
    scene::World world = roomWithSkylight(0.3f);
    const float stops = lookOf(world, kSquare, kInRoom).exposureStops;
    const RenderSettings other{
        .width = 999, .height = 999, .seed = 5, .firstSample = 70, .aovs = {.depth = true}};
    EXPECT_EQ(lookOf(world, other, kInRoom).exposureStops, stops);
    for (scene::Instance& instance : world.instances) {
        instance.worldFromObject = glm::translate(glm::dmat4(1), {0, 0, 5.4e6});
    }
    const Camera far{.eye = {0, 0, 5.4e6 + 0.9}, .target = {0, 0, 5.4e6}, .fovDegrees = 70};
    EXPECT_EQ(lookOf(world, kSquare, far).exposureStops, stops);
}

TEST(Look, ARendererChoosesOnceForAFile) {
    const Scene scene = api::sceneFromWorld(cubeWith(sunOf(kPiLux)));
    const Camera front = scene.frame({.azimuthDegrees = 45, .distance = 20}, 1);
    const Camera back =
        scene.frame({.azimuthDegrees = 225, .elevationDegrees = 0, .distance = 20}, 1);
    Renderer renderer(scene, "reference");
    const auto showsStudio = [&](const Camera& camera) {
        renderer.restart(camera, kSquare);
        renderer.addSamples(1);
        return renderer.image().rgba[0] > 0;
    };
    EXPECT_FALSE(showsStudio(front));
    EXPECT_FALSE(showsStudio(back));
    renderer.setScene(scene.with({.spinDegrees = 180}));
    EXPECT_FALSE(showsStudio(front));
    renderer.setScene(scene.with({.sceneLights = false}));
    EXPECT_TRUE(showsStudio(front));
    renderer.setScene(api::sceneFromWorld(cubeWith(sunOf(kPiLux))));
    EXPECT_TRUE(showsStudio(back));
    EXPECT_TRUE(showsStudio(front));
}

TEST(Look, WorkOfTheFirstReleaseIsMarkedOnlyWhereTheBoundsMoved) {
    scene::World world = cubeOf({});
    add(world, box(glm::vec3(0.5f), glm::vec3(0.5f)), {});
    const Scene within = api::sceneFromWorld(world).with({.normalize = Normalize::Cube});
    EXPECT_FALSE(within.data().framingMoved() || within.data().groundMoved());
    EXPECT_THAT(within.data().corrections(), testing::IsEmpty());

    world.instances[1].worldFromObject = glm::translate(glm::dmat4(1), {50, 0, 0});
    const Scene aside = api::sceneFromWorld(world);
    EXPECT_TRUE(aside.data().framingMoved() && !aside.data().groundMoved());
    EXPECT_THAT(aside.data().corrections(), testing::IsEmpty());
    const Scene normalized = aside.with({.normalize = Normalize::Cube});
    EXPECT_EQ(normalized.info().normalizeScale, 0.5);
    EXPECT_THAT(normalized.data().corrections(), testing::SizeIs(1));

    world.instances[1].worldFromObject = glm::translate(glm::dmat4(1), {0, -50, 0});
    EXPECT_TRUE(api::sceneFromWorld(world).data().groundMoved());
}

}  // namespace
}  // namespace raypool::test
