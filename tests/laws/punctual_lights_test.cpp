#include <cmath>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::dvec3 kWallAlbedo(0.8, 0.5, 0.2);
constexpr glm::dvec3 kCandela(2, 3, 5);
constexpr glm::dvec3 kFacingLamp = kWallAlbedo * kCandela / std::numbers::pi;

// The lamps stand 1 before walls in the plane z = 0, too far apart to light each other's.
TEST_P(EveryRenderer, LampsShineInGltfsUnits) {
    constexpr double kApart = 1000;
    scene::World world;
    world.lights = {{.intensity = kCandela, .position = kZ},
                    {.intensity = kCandela, .position = {kApart, 0, 1}, .range = 2},
                    {.kind = scene::LightKind::Spot,
                     .intensity = kCandela,
                     .position = {0, kApart, 1},
                     .direction = -kZ,
                     .innerConeRadians = 0.3f,
                     .outerConeRadians = 0.9f}};
    for (const scene::PunctualLight& lamp : world.lights) {
        add(world, quad(glm::vec3(lamp.position) - kZ, 4.0f * kX, 4.0f * kY), lambert(kWallAlbedo));
    }
    add(world, quad({-0.5, 0, 0.5}, 0.1f * kX, 0.1f * kY), lambert(kBlack));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 1);
    const auto seenAt = [&](size_t lamp, double aside, double share) {
        const glm::dvec3 point = world.lights[lamp].position + glm::dvec3(aside, 0, -1);
        // Floats 1000 from the origin are 6e-5 apart.
        return reads(renderer, obliqueView(point, 0.8, 0.1), settings, share * kFacingLamp, 2e-4);
    };
    const double cosine = 0.8;  // at 0.75 aside, where the distance is 1.25
    const double slant = std::pow(cosine, 3);
    EXPECT_TRUE(seenAt(0, 0, 1));
    EXPECT_TRUE(seenAt(0, 0.75, slant));
    EXPECT_TRUE(seenAt(0, -1, 0)) << "in a shadow";
    EXPECT_TRUE(seenAt(1, 0.75, slant * (1 - std::pow(1.25 / 2, 4))));
    EXPECT_TRUE(seenAt(2, 0, 1));
    EXPECT_TRUE(seenAt(
        2, 0.75, slant * std::pow((cosine - std::cos(0.9)) / (std::cos(0.3) - std::cos(0.9)), 2)));
    settings.sampling = Sampling::Bsdf;
    EXPECT_TRUE(seenAt(0, 0, 0)) << "BSDF sampling cannot find a lamp";
}

}  // namespace
}  // namespace raypool::test
