#include <gmock/gmock.h>

#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::dvec3 kHoney(0.9, 0.6, 0.3);

// Sees a point of the floor from +Z, at `cosine` with the vertical.
Camera downAt(const glm::dvec3& point, double cosine, double distance = 2) {
    const glm::dvec3 view(0, cosine, std::sqrt(1 - cosine * cosine));
    return alongRay(point + distance * view, -view);
}

TEST_P(EveryRenderer, TheFloorIsAnEndlessSurfaceThatGlassCanStandOn) {
    constexpr double kHeight = 0.3;  // which no float holds
    constexpr glm::dvec3 kStanding(0, kHeight, 0);
    constexpr glm::dvec3 kHanging(20, kHeight, 0);
    constexpr glm::dvec3 kFar(-3e4, kHeight, 0);
    const scene::Material glass = unreflecting(solidGlass(kHoney, 1.5f));
    scene::World world;
    add(world, box({-5, 0, -5}, {5, 0.5, 5}), glass, movedTo(kStanding));
    add(world, box({-5, 0.2, -5}, {5, 0.5, 5}), glass, movedTo(kHanging));
    add(world, quad({40, 1, 0}, kX, kZ), lambert(kWhite));
    world.lights = {sunFrom({0.8, 0.6, 0}, kWhite), sunFrom(-kY, kWhite)};
    Renderer renderer = rendererOf(world);

    RenderSettings settings = underSky(kBlack, 1);
    settings.width = settings.height = 16;
    settings.aovs = {.baseColor = true, .normal = true, .depth = true, .id = true};
    settings.aovs.position = true;
    settings.floor = {0.5f, 0.5f, 0.5f};
    settings.floorRoughness = 0;
    settings.roulette = false;
    const glm::dvec3 sunlit(0.96 * 0.5 * 0.6 / std::numbers::pi);
    EXPECT_TRUE(reads(renderer, downAt(kFar, 1), settings, sunlit, kTableError));
    const Image open = renderer.image();
    using testing::Each;
    using testing::FloatNear;
    EXPECT_THAT(channel(open, "depth.Z"), Each(FloatNear(2, 1e-5f)));
    EXPECT_THAT(channel(open, "position.Y"), Each(FloatNear(kHeight, 1e-5f)));
    EXPECT_THAT(channel(open, "normal.Y"), Each(1));
    EXPECT_THAT(channel(open, "basecolor.G"), Each(0.5f));
    EXPECT_THAT(channel(open, "id.object"), Each(0));
    EXPECT_THAT(channel(open, "id.material"), Each(0));

    // The floor touches the glass, so view and light each pass one face, and not two.
    EXPECT_TRUE(reads(renderer, downAt(kStanding, 1), settings, kHoney * sunlit, kTableError));
    EXPECT_TRUE(
        reads(renderer, downAt(kHanging, 1), settings, kHoney * kHoney * sunlit, kTableError));

    const Camera underside = alongRay({40, 0.5, 0}, kY);
    EXPECT_TRUE(reads(renderer, underside, settings, kBlack)) << "it shades a sun from below";
    settings.floorHeight = 2;
    EXPECT_TRUE(reads(renderer, underside, settings, glm::dvec3(1 / std::numbers::pi)));

    settings.floorHeight.reset();
    settings.environment = uniformEnvironment(1, 1, 1);
    settings.floor = {0, 0, 0};
    for (const double cosine : {1.0, 0.5, 0.1}) {
        const glm::dvec3 schlick(0.04 + 0.96 * std::pow(1 - cosine, 5));
        EXPECT_TRUE(reads(renderer, downAt(kFar, cosine), settings, schlick, 10 * kTableError));
    }
    settings.floor = {0.9f, 0.6f, 0.3f};
    settings.floorMetallic = 1;
    settings.floorHeight = -1;
    EXPECT_TRUE(reads(renderer, downAt(kFar, 1), settings, kHoney, kTableError));
    EXPECT_THAT(channel(renderer.image(), "depth.Z"), Each(FloatNear(3.3f, 1e-5f)));
    EXPECT_TRUE(showsOnly(render(renderer, downAt(kFar, 0.5, -9), settings, 1), kWhite))
        << "a camera beneath it sees through it";
}

TEST_P(EveryRenderer, TheGroundShowsItsShareOfTheMirrorImage) {
    constexpr float kShare = 0.25f;
    scene::World world;
    world.lights = {sunFrom({0, 1, 1}, kWhite)};
    add(world, quad(kY, kX, kY), unlit(kHoney));
    add(world, quad({10, 1, 0}, kX, kY), unreflecting(thinGlass(glm::vec3(0.6f))));
    add(world, quad({0.5, 1, 1.5}, 0.2f * kX, kY), unreflecting(thinGlass(kWhite)));
    Renderer renderer = rendererOf(world);

    RenderSettings settings = underSky(kBlack, 0);
    settings.width = settings.height = 8;
    settings.transparent = true;
    settings.groundReflection = kShare;
    settings.floorRoughness = 0;
    settings.aovs.baseColor = true;
    const auto readsAt = [&](const glm::dvec3& point, const glm::dvec3& color, double alpha) {
        return reads(renderer, downAt(point, 0.6), settings, color, kSmoothLoss, alpha);
    };
    EXPECT_TRUE(readsAt({-0.5, 0, 1}, double{kShare} * kHoney, kShare));
    EXPECT_THAT(channel(renderer.image(), "basecolor.R"), testing::Each(0));
    EXPECT_TRUE(readsAt({0.5, 0, 1}, double{kShare} * kHoney, kShare)) << "through a pane";
    EXPECT_TRUE(readsAt({10, 0, 1}, kBlack, kShare * 0.4)) << "a pane's image is as clear as it";
    EXPECT_TRUE(readsAt({5, 0, 1}, kBlack, 0)) << "where nothing is mirrored";
}

}  // namespace
}  // namespace raypool::test
