#include <cmath>
#include <numbers>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

// A canopy over a mirror is lit from below as it would be from above. The sun is red, and the rest
// of the sky is blue. The reference, which finds the sun's image only by chance, is too slow here.
TEST(SunInAMirror, LightsACanopyWithoutFireflies) {
    constexpr uint32_t kRows = 256;
    constexpr double kTexel = std::numbers::pi / kRows;
    constexpr double kAlbedo = 0.5;
    std::vector texels(size_t{2} * kRows * kRows, glm::vec3(0, 0, 1));
    double irradiance = 0;
    for (uint32_t y = 62; y < 65; ++y) {
        for (uint32_t x = 100; x < 104; ++x) {
            texels[2 * kRows * y + x].r = 1000;
            irradiance += 1000 * kTexel * kTexel * std::sin(2 * kTexel * (y + 0.5)) / 2;
        }
    }
    scene::World world;
    add(world, quad(kOrigin, 5.0f * kX, -5.0f * kZ), metal(kWhite, 0));
    add(world, quad(kY, 0.01f * kX, 0.01f * kZ), lambert(glm::vec3(kAlbedo)));
    Renderer renderer(api::sceneFromWorld(world), "auto");
    RenderSettings settings = underSky(kBlack, 2);
    settings.environment = environmentMap(2 * kRows, kRows, texels);
    settings.environmentRotationDegrees = 70;

    const ColorEstimate seen =
        estimateOverPixels(render(renderer, alongRay({0, 0.5, 0}, kY), settings, 256));
    const double sunlit = kAlbedo * irradiance / std::numbers::pi;
    // By chance alone, one bounce in 3,000 would meet the image, and the error would be 10%.
    EXPECT_LT(seen.standardError.r, 0.015 * sunlit);
    EXPECT_NEAR(seen.mean.r, sunlit, kSigmas * seen.standardError.r);
    EXPECT_NEAR(seen.mean.b, kAlbedo, kSigmas * seen.standardError.b + kTableError * kAlbedo);
}

}  // namespace
}  // namespace raypool::test
