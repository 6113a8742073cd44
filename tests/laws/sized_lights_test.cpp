#include <cmath>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

using std::numbers::pi;

// One world holds a light of each shape, and each shines in a channel of its own.
constexpr float kSunLux = 2;       // red
constexpr float kBallCandela = 9;  // green
constexpr float kPanelNits = 3;    // blue
constexpr float kSunRadians = 1;
constexpr float kBallRadius = 1;
constexpr double kSunNits = kSunLux / (pi * 0.229848847);  // sin²(½)
constexpr double kBallNits = kBallCandela / (pi * kBallRadius * kBallRadius);

// They stand over the origin, the ball at z = 2 and the panel of 6 × 4 at z = 4.
std::vector<scene::PunctualLight> lightOfEachShape(bool visible = false) {
    return {{.kind = scene::LightKind::Directional,
             .intensity = kSunLux * kX,
             .angleRadians = kSunRadians,
             .visible = visible},
            {.intensity = kBallCandela * kY,
             .position = 2.0f * kZ,
             .radius = kBallRadius,
             .visible = visible},
            {.kind = scene::LightKind::Area,
             .intensity = kPanelNits * kZ,
             .position = 4.0f * kZ,
             .halfWidth = 3.0f * kX,
             .halfHeight = 2.0f * kY}};
}

// From a point to a parallel rectangle that reaches from straight above it to (x, y), in heights.
double formFactorOfCorner(double x, double y) {
    const auto term = [](double a, double b) {
        return a / std::hypot(1, a) * std::atan(b / std::hypot(1, a));
    };
    return (term(x, y) + term(y, x)) / (2 * pi);
}

// What a white floor at z = 0 shows at (x, 0), if it sees all of each light.
glm::dvec3 unshadowedFloorAt(double x) {
    const double panel =
        2 * (formFactorOfCorner((3 - x) / 4, 0.5) + formFactorOfCorner((3 + x) / 4, 0.5));
    return {kSunLux / pi, kBallCandela * 2 / std::pow(std::hypot(x, 2), 3) / pi,
            kPanelNits * panel};
}

// As `reads`, but it judges each channel by itself, and is content to reveal a bias of 5%.
testing::AssertionResult readsRoughly(Renderer& renderer, const Camera& camera,
                                      const RenderSettings& settings, const glm::dvec3& expected,
                                      uint32_t samples) {
    const ColorEstimate seen = estimateOverPixels(render(renderer, camera, settings, samples));
    for (int c = 0; c < 3; ++c) {
        const double tolerance = kSigmas * seen.standardError[c] + kTableError * expected[c];
        if (!(std::abs(seen.mean[c] - expected[c]) <= tolerance) ||
            seen.standardError[c] > 0.005 * expected[c]) {
            return testing::AssertionFailure() << "channel " << c << " is " << seen.mean[c] << " ± "
                                               << seen.standardError[c] << ", not " << expected[c];
        }
    }
    return testing::AssertionSuccess();
}

TEST_P(EveryRenderer, LightsWithASizeKeepTheirPowerAndCastSoftShadows) {
    scene::World world;
    world.lights = lightOfEachShape();
    add(world, quad(kOrigin, 9.0f * kX, 9.0f * kY), lambert(kWhite));
    add(world, quad({0.5, 0, 0.01}, 0.1f * kX, 0.1f * kY), metal(kWhite, 0));
    Renderer renderer = rendererOf(world);
    RenderSettings settings = underSky(kBlack, 1);
    // It looks through the panel and the ball, which hide nothing, not even each other.
    const Camera fromAbove = alongRay(5.0f * kZ, -kZ);
    EXPECT_TRUE(reads(renderer, fromAbove, settings, unshadowedFloorAt(0)));
    EXPECT_TRUE(
        readsRoughly(renderer, obliqueView({2, 0, 0}, 1), settings, unshadowedFloorAt(2), 64));
    EXPECT_TRUE(showsOnly(render(renderer, alongRay(0.5f * kZ, kZ), settings, 1), kBlack));

    const auto inMirror = [&](double cosine, const glm::dvec3& expected) {
        return readsRoughly(renderer, obliqueView({0.5, 0, 0.01}, cosine), settings, expected, 1);
    };
    EXPECT_TRUE(inMirror(1, {kSunNits, kBallNits, kPanelNits}));

    settings.sampling = Sampling::Light;
    EXPECT_TRUE(readsRoughly(renderer, fromAbove, settings, unshadowedFloorAt(0), 64));
    settings.sampling = Sampling::Bsdf;
    EXPECT_TRUE(readsRoughly(renderer, fromAbove, settings, unshadowedFloorAt(0), 160));
    settings.sampling = Sampling::Mis;

    // A blade covers x < 0, and so just half of each light.
    add(world, quad({-1, 0, 0.1}, kX, kY), lambert(kBlack));
    world.lights = lightOfEachShape(/*visible=*/true);
    renderer = rendererOf(world);
    EXPECT_TRUE(readsRoughly(renderer, obliqueView(kOrigin, 1, 0.05), settings,
                             0.5 * unshadowedFloorAt(0), 128));
    EXPECT_TRUE(showsOnly(render(renderer, alongRay({0.1, 0, 0.5}, kZ), settings, 1),
                          {kSunNits, kBallNits, 0}));
}

// Of the sun's light, a twentieth is refracted and the rest goes straight. The glass about the ball
// is so near it that to weigh the two shares from there would count much of its light twice.
TEST_P(EveryRenderer, LightsWithASizePassGlassOnce) {
    constexpr float kTint = 0.64f;
    scene::World world;
    world.lights = lightOfEachShape();
    world.lights[1].radius = 0.3f;
    add(world, quad(kOrigin, 9.0f * kX, 9.0f * kY), lambert(kWhite));
    add(world, quad({0.1, 0, 0.01}, 0.01f * kX, 0.01f * kY), metal(kWhite, 0));
    add(world, box({-20, -20, 1.68}, {20, 20, 1.69}),
        unreflecting(solidGlass(glm::vec3(kTint), 1.5f)));
    Renderer renderer = rendererOf(world);
    const RenderSettings settings = underSky(kBlack, 1);
    RenderSettings further = settings;
    further.bounces = 2;  // a path that may not scatter cannot go through glass either
    const double ballNits = kBallCandela / (pi * 0.3 * 0.3);
    EXPECT_TRUE(readsRoughly(renderer, obliqueView({0.1, 0, 0.01}, 1), further,
                             double{kTint} * glm::dvec3(kSunNits, ballNits, kPanelNits), 1));
    EXPECT_TRUE(readsRoughly(renderer, obliqueView(kOrigin, 1), further,
                             double{kTint} * unshadowedFloorAt(0), 128));
}

}  // namespace
}  // namespace raypool::test
