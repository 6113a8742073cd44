#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "scene/atmosphere.hpp"
#include "scene/orbit.hpp"
#include "scene/sky.hpp"
#include "scene/studio.hpp"

namespace raypool::test {
namespace {

// What white Lambert shows when it faces `normal`.
double whiteUnder(const Image& map, const glm::dvec3& normal, size_t channel = 1) {
    double sum = 0;
    for (uint32_t y = 0; y < map.height; ++y) {
        const double elevation = 90 - 180 * (y + 0.5) / map.height;
        for (uint32_t x = 0; x < map.width; ++x) {
            const double azimuth = 270 - 360 * (x + 0.5) / map.width;
            const double cosine = dot(scene::orbitAxes(azimuth, elevation).outward, normal);
            sum += map.rgba[4 * (y * map.width + x) + channel] * std::max(cosine, 0.0) *
                   std::cos(glm::radians(elevation));
        }
    }
    return sum * 2 * std::numbers::pi / (map.width * map.height);
}

TEST(Studio, ExposesAModelWellAndLeavesNoSideDark) {
    const Image map = scene::paintStudio();
    const Orbit usual;
    const auto view = scene::orbitAxes(usual.azimuthDegrees, usual.elevationDegrees);
    EXPECT_NEAR(whiteUnder(map, view.outward), 1, 0.15);
    EXPECT_GT(whiteUnder(map, {0, 0, 1}), 1.3 * whiteUnder(map, {1, 0, 0})) << "no modelling";
    for (const double azimuth : {0, 90, 180, 270}) {
        EXPECT_GT(whiteUnder(map, scene::orbitAxes(azimuth, 0).outward), 0.3);
    }
}

TEST(Studio, EachHasItsCharacter) {
    using enum scene::Studio;
    const auto lightOn = [](const Image& map, double azimuth, size_t channel = 1) {
        return whiteUnder(map, scene::orbitAxes(azimuth, 20).outward, channel);
    };
    const Image soft = scene::paintStudio(Soft);
    const Image contrast = scene::paintStudio(Contrast);
    const Image rim = scene::paintStudio(Rim);
    const Image warm = scene::paintStudio(Warm);
    // The default orbit looks from 30, so these are the model's left and right.
    EXPECT_LT(lightOn(soft, -30), 1.5 * lightOn(soft, 90));
    EXPECT_GT(lightOn(contrast, -30), 8 * lightOn(contrast, 90));
    EXPECT_GT(lightOn(rim, 135), 3 * lightOn(rim, 30));
    EXPECT_GT(lightOn(warm, -30, 0), 1.5 * lightOn(warm, -30, 2));
    EXPECT_LT(lightOn(warm, 115, 0), lightOn(warm, 115, 2));
    for (const Image* map : {&soft, &contrast, &warm}) EXPECT_NEAR(lightOn(*map, 0), 1.1, 0.25);
}

// Thin air sends down half of what its molecules scatter, and haze most of it. Of the sunlight that
// does not arrive straight, the sky must therefore give back about half, and never more than all.
TEST(Sky, GivesBackPartOfWhatTheAirTakesFromTheSun) {
    for (const double muSun : {1.0, 0.5, 0.2}) {
        const Image map = scene::paintSky(muSun, glm::dvec3(1.0));
        const glm::dvec3 passed = scene::sunTransmittance(muSun);
        for (int c = 0; c < 3; ++c) {
            const double fromSky = std::numbers::pi * whiteUnder(map, {0, 1, 0}, c);
            EXPECT_NEAR(fromSky / (muSun * (1 - passed[c])), 0.6, 0.25) << muSun;
            const double onLand = fromSky + muSun * passed[c];
            EXPECT_NEAR(map.rgba.end()[c - 4], 0.35 * onLand / std::numbers::pi, 0.002 * onLand);
        }
    }
}

TEST(Sky, ReddensAndFadesAtDusk) {
    const glm::dvec3 low = scene::sunTransmittance(std::sin(glm::radians(3.0)));
    EXPECT_GT(low.r, 5 * low.b);
    EXPECT_EQ(scene::sunTransmittance(-0.01), glm::dvec3(0.0));
    double brighter = 1;
    for (const double degrees : {2, -1, -3, -6}) {
        const Image map = scene::paintSky(std::sin(glm::radians(degrees)), glm::dvec3(1.0));
        const double light = whiteUnder(map, {0, 1, 0});
        EXPECT_GT(light, 0);
        EXPECT_LT(light, brighter / 2) << degrees;
        brighter = light;
    }
}

}  // namespace
}  // namespace raypool::test
