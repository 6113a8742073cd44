#include <numbers>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"
#include "scene/orbit.hpp"

namespace raypool::test {
namespace {

using std::numbers::pi;

// The table of "Sky" in docs/light.md, worked out for each channel.
constexpr glm::dvec3 kMoleculeDepth(0.06189, 0.10036, 0.20658);
constexpr glm::dvec3 kHazeDepth(0.08648, 0.10119, 0.12795);
constexpr glm::dvec3 kOzoneDepth(0.03744, 0.02646, 0.00157);
constexpr glm::dvec3 kDepth = kMoleculeDepth + kHazeDepth + kOzoneDepth;

scene::World whiteCardUnder(std::vector<scene::PunctualLight> suns) {
    scene::World world{.lights = std::move(suns)};
    add(world, quad(kOrigin, kX, -kZ), lambert(kWhite));
    return world;
}

glm::dvec3 toward(double azimuth, double elevation) {
    return scene::orbitAxes(azimuth, elevation).outward;
}

RenderSettings underTheSky() {
    RenderSettings settings = underSky(kBlack, 1);
    settings.width = settings.height = 16;
    settings.environment = skyEnvironment();
    return settings;
}

// Bouguer's law, which takes the air as flat. That errs by under 0.2% while the sun is high.
TEST_P(EveryRenderer, TheSkysAirDimsTheFirstSunByItsAirMass) {
    RenderSettings settings = underTheSky();
    settings.environmentStrength = 1e-9f;
    const Camera down = alongRay(kY, -kY);
    const auto sunlit = [](double lux, double elevation) {
        const double sine = std::sin(glm::radians(elevation));
        return lux * glm::exp(-kDepth / sine) * sine / pi;
    };
    Renderer renderer = rendererOf(whiteCardUnder({sunFrom(toward(0, 90), glm::vec3(3))}));
    EXPECT_TRUE(reads(renderer, down, settings, sunlit(3, 90), 0.002));

    renderer.setScene(api::sceneFromWorld(
        whiteCardUnder({sunFrom(toward(70, 35), glm::vec3(3)), sunFrom(kY, kWhite)})));
    EXPECT_TRUE(reads(renderer, down, settings, sunlit(3, 35) + 1 / pi, 0.002));

    // The same renderer under another map has its plain suns again.
    RenderSettings indoors = settings;
    indoors.environment = studioEnvironment();
    EXPECT_TRUE(reads(renderer, down, indoors, glm::dvec3(3 * toward(70, 35).y + 1) / pi));
}

TEST_P(EveryRenderer, TheSkyFollowsTheSunOrBringsItsOwn) {
    RenderSettings settings = underTheSky();
    const auto skyAt = [&](Renderer& renderer, double azimuth, double elevation) {
        const Camera camera = alongRay(kY, toward(azimuth, elevation));
        return pixelAt(render(renderer, camera, settings, 1), 0, 0);
    };
    Renderer renderer = rendererOf(whiteCardUnder({sunFrom(toward(15, 38), glm::vec3(9))}));
    const glm::dvec3 beside = skyAt(renderer, 15 + 20, 38);
    EXPECT_NEAR(skyAt(renderer, 15 - 20, 38).g, beside.g, 1e-3 * beside.g);
    const glm::dvec3 opposite = skyAt(renderer, 15 + 180, 38);
    EXPECT_GT(beside.g, 2 * opposite.g);
    EXPECT_GT(opposite.b, 2 * opposite.r);
    const glm::dvec3 card =
        estimateOverPixels(render(renderer, alongRay(kY, -kY), settings, 256)).mean;

    renderer.setScene(api::sceneFromWorld(whiteCardUnder({})));
    settings.environmentStrength = 2;
    settings.environmentRotationDegrees = 40;
    EXPECT_NEAR(skyAt(renderer, 15 + 20, 38).g, beside.g, 1e-3 * beside.g);
    EXPECT_TRUE(reads(renderer, alongRay(kY, -kY), settings, card, 0.02));
}

}  // namespace
}  // namespace raypool::test
