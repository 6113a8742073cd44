#include <cmath>
#include <numbers>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

using std::numbers::pi;

constexpr glm::vec3 kFloorAlbedo(0.8, 0.5, 0.2);
constexpr glm::vec3 kLampRadiance(2, 3, 5);

scene::World bareFloor() {
    scene::World world;
    add(world, quad(kOrigin, 8.0f * kX, -8.0f * kZ), lambert(kFloorAlbedo));
    return world;
}

// A square of side 2 that faces down from a height of 1.
scene::Mesh overheadLamp() {
    return quad(kY, kX, kZ);
}

// The floor below its centre reads albedo × radiance × form factor (Howell's catalogue, B-3).
glm::dvec3 floorUnderLamp() {
    const double formFactor = 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
    return formFactor * glm::dvec3(kFloorAlbedo * kLampRadiance);
}

Camera floorProbe(const glm::dvec3& point = kOrigin) {
    return alongRay(point + glm::dvec3(0, 0.5, 0), -kY);
}

// Walls that emit 1 and reflect a are seen as 1 + a + ... + a^n after n bounces. Light sampling
// alone has infinite variance in the room's corners, so it is left to the other laws.
TEST_P(EveryRenderer, GlowingRoomAddsOneTermPerBounce) {
    constexpr double kAlbedo = 0.75;
    Renderer renderer = rendererOf(glowingRoom(kAlbedo));
    for (const Sampling sampling : {Sampling::Mis, Sampling::Bsdf}) {
        for (const uint32_t bounces : {0u, 1u, 2u, 6u}) {
            RenderSettings settings = underSky(kBlack, bounces);
            settings.sampling = sampling;
            const double expected = (1 - std::pow(kAlbedo, bounces + 1)) / (1 - kAlbedo);
            EXPECT_TRUE(
                reads(renderer, lookAt(kOrigin, {1, 2, 3}, 100), settings, glm::dvec3(expected)))
                << bounces << " bounces, sampling " << static_cast<int>(sampling);
        }
    }
}

TEST_P(EveryRenderer, RouletteSavesRaysAndLosesNoLight) {
    Renderer renderer = rendererOf(glowingRoom(0.6f));
    const auto raysPerPath = [&](bool roulette) {
        RenderSettings settings = underSky(kBlack, 24);
        settings.roulette = roulette;
        const double expected = (1 - std::pow(0.6, 25)) / (1 - 0.6);
        EXPECT_TRUE(reads(renderer, lookAt(kOrigin, kX, 100), settings, glm::dvec3(expected)));
        return static_cast<double>(renderer.stats().rays) /
               static_cast<double>(renderer.stats().paths);
    };
    EXPECT_LT(raysPerPath(true), raysPerPath(false) / 2);
}

TEST_P(EveryRenderer, AQuadLightGivesItsFormFactor) {
    scene::World world = bareFloor();
    add(world, overheadLamp(), emitter(kLampRadiance));
    Renderer renderer = rendererOf(world);
    for (const Sampling sampling : kSamplings) {
        RenderSettings settings = underSky(kBlack, 1);
        settings.sampling = sampling;
        EXPECT_TRUE(reads(renderer, floorProbe(), settings, floorUnderLamp()))
            << "sampling " << static_cast<int>(sampling);
    }
}

TEST_P(EveryRenderer, ABlendedLightShinesByItsCoverage) {
    scene::Material lamp = emitter(kLampRadiance);
    lamp.alphaMode = scene::AlphaMode::Blend;
    lamp.baseColor.a = 0.25f;
    scene::World world = bareFloor();
    add(world, overheadLamp(), lamp);
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(reads(renderer, floorProbe(), underSky(kBlack, 1), 0.25 * floorUnderLamp()));
}

TEST_P(EveryRenderer, LightThroughAPaneIsTintedOnceInEveryMode) {
    constexpr glm::vec3 kTint(0.9, 0.6, 0.3);
    scene::Material pane = thinGlass(kTint);
    pane.specular = 0;
    scene::World world = bareFloor();
    add(world, overheadLamp(), emitter(kLampRadiance));
    add(world, quad(0.75f * kY, kX, kZ), pane);
    Renderer renderer = rendererOf(world);
    for (const Sampling sampling : kSamplings) {
        RenderSettings settings = underSky(kBlack, 1);
        settings.sampling = sampling;
        EXPECT_TRUE(reads(renderer, floorProbe(), settings, glm::dvec3(kTint) * floorUnderLamp()))
            << "sampling " << static_cast<int>(sampling);
    }
}

TEST_P(EveryRenderer, AnUnlitSurfaceShowsItsColourToEveryRay) {
    constexpr glm::vec3 kColor = kLampRadiance / 5.0f;
    scene::World world = bareFloor();
    add(world, overheadLamp(), unlit(kColor));
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(reads(renderer, alongRay(2.0f * kY, -kY), underSky(kWhite, 3), kColor));
    RenderSettings settings = underSky(kBlack, 3);
    settings.sampling = Sampling::Light;
    EXPECT_TRUE(reads(renderer, floorProbe(), settings, floorUnderLamp() / 5.0));
}

TEST_P(EveryRenderer, EmittersWithoutAreaAndABlackMapAddNothing) {
    scene::World world = bareFloor();
    const scene::Mesh slivers{.triangles = {{0, 0, 0}, {0, 1, 2}},
                              .positions = {{0, 0.75, 0}, {1, 0.75, 0}, {2, 0.75, 0}}};
    add(world, slivers, emitter(glm::vec3(1000)));
    RenderSettings blackMap = underSky(kBlack, 1);
    blackMap.environment = environmentMap(8, 4, std::vector(8 * 4, kBlack));

    Renderer dark = rendererOf(world);
    EXPECT_TRUE(reads(dark, floorProbe(), blackMap, kBlack));
    EXPECT_TRUE(reads(dark, floorProbe(), underSky(kWhite, 1), kFloorAlbedo));

    add(world, overheadLamp(), emitter(kLampRadiance));
    Renderer lit = rendererOf(world);
    EXPECT_TRUE(reads(lit, floorProbe(), blackMap, floorUnderLamp()));
}

// Each axis has a colour of its own: itself, moved into [0, 2].
Environment axisMap() {
    std::vector<glm::vec3> texels(8, kY);
    for (int row = 1; row <= 2; ++row) {
        texels.insert(texels.end(), {-kX, -kZ, -kZ, kX, kX, kZ, kZ, -kX});
    }
    texels.insert(texels.end(), 8, -kY);
    for (glm::vec3& texel : texels) texel += kWhite;
    return environmentMap(8, 4, texels);
}

// The views hold the map's seam and both poles, where a wrong wrap would draw a line or a disc.
TEST_P(EveryRenderer, AnEmptySceneShowsTheMapAsDocumented) {
    Renderer renderer = rendererOf({});
    RenderSettings settings = underSky(kBlack, 4);
    EXPECT_TRUE(reads(renderer, {}, settings, kBlack));

    settings.environment = axisMap();
    RenderSettings turned = settings;
    turned.environmentRotationDegrees = 90;
    turned.environmentStrength = 3;
    for (const glm::vec3& axis : {kX, -kX, kY, -kY, kZ, -kZ}) {
        EXPECT_TRUE(
            showsOnly(render(renderer, lookAt(kOrigin, axis, 20), settings, 2), axis + kWhite));
        const glm::vec3 counterClockwise(axis.z, axis.y, -axis.x);
        EXPECT_TRUE(showsOnly(render(renderer, lookAt(kOrigin, counterClockwise, 20), turned, 2),
                              3.0f * (axis + kWhite)));
    }
}

// The irradiance on a floor from one filtered texel of radiance 1: a tent in u, which integrates to
// one texel's width, times a tent in v, which is flat above the first row's centre.
double irradianceFromTexel(uint32_t width, uint32_t height, uint32_t row) {
    constexpr int kSteps = 100'000;
    double sum = 0;
    for (int i = 0; i < kSteps; ++i) {
        const double theta = pi / 2 * (i + 0.5) / kSteps;
        const double place = std::max(theta / pi * height - 0.5, 0.0);
        sum += std::max(1 - std::abs(place - row), 0.0) * std::cos(theta) * std::sin(theta);
    }
    return 2 * pi / width * sum * pi / 2 / kSteps;
}

TEST_P(EveryRenderer, OneBrightTexelLightsTheFloorAndCastsItsShadowAway) {
    constexpr uint32_t kWidth = 64;
    constexpr uint32_t kHeight = 32;
    constexpr uint32_t kColumn = 41;
    scene::World world = bareFloor();
    add(world, quad(kY, kX / 2.0f, kZ / 2.0f), lambert(kBlack));
    Renderer renderer = rendererOf(world);
    for (const auto& [row, rotation] : {std::pair(8u, 100.0f), {0u, 0.0f}}) {
        SCOPED_TRACE(testing::Message() << "row " << row << ", rotation " << rotation);
        std::vector<glm::vec3> texels(kWidth * kHeight, kBlack);
        texels[row * kWidth + kColumn] = glm::vec3(1000);
        RenderSettings settings = underSky(kBlack, 1);
        settings.environment = environmentMap(kWidth, kHeight, texels);
        settings.environmentRotationDegrees = rotation;

        const double azimuth = 2 * pi * ((kColumn + 0.5) / kWidth - 0.5 - rotation / 360);
        const glm::dvec3 sunward(std::cos(azimuth), 0, std::sin(azimuth));
        const glm::dvec3 shadow = -std::tan(pi * (row + 0.5) / kHeight) * sunward;
        const double irradiance = 1000 * irradianceFromTexel(kWidth, kHeight, row);
        EXPECT_TRUE(reads(renderer, floorProbe(shadow), settings, kBlack));
        EXPECT_TRUE(reads(renderer, floorProbe(2.0 * sunward), settings,
                          glm::dvec3(kFloorAlbedo) * irradiance / pi));
    }
}

Environment smoothGlow() {
    std::vector<glm::vec3> texels;
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 512; ++x) {
            texels.emplace_back(1 + 40 * std::exp(-std::pow(std::hypot(x - 200, y - 70) / 40, 2)));
        }
    }
    return environmentMap(512, 256, texels);
}

// Of smooth light, 16 times the samples leave a quarter of the noise if they are independent, and
// less than an eighth if they are stratified (Mitchell 1996).
TEST(SkySamples, StayStratified) {
    Renderer renderer(api::sceneFromWorld(bareFloor()), "auto");
    RenderSettings settings = underSky(kBlack, 1);
    settings.environment = smoothGlow();
    const auto noise = [&](Sampling sampling, uint32_t samples) {
        settings.sampling = sampling;
        return estimateOverPixels(render(renderer, floorProbe(), settings, samples))
            .standardError.r;
    };
    for (const Sampling sampling : {Sampling::Mis, Sampling::Light}) {
        EXPECT_LT(noise(sampling, 256), noise(sampling, 16) / 8);
    }
}

// The ground needs another table of the same map than MIS does.
TEST(SkySamples, DoNotDependOnThePictureBefore) {
    const Scene scene = api::sceneFromWorld(bareFloor());
    RenderSettings plain = underSky(kBlack, 1);
    plain.environment = smoothGlow();
    RenderSettings grounded = plain;
    grounded.ground = true;
    Renderer fresh(scene, "auto");
    Renderer used(scene, "auto");
    render(used, floorProbe(), plain, 1);
    EXPECT_EQ(render(used, floorProbe(), grounded, 1).rgba,
              render(fresh, floorProbe(), grounded, 1).rgba);
}

}  // namespace
}  // namespace raypool::test
