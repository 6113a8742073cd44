#include <cmath>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

// A ceiling's map is black but for three texels, or the ceiling is three quads in their places.
TEST_P(EveryRenderer, AFewBrightTexelsShineAsQuadsWould) {
    constexpr uint32_t kSide = 16;
    scene::World mapped;
    add(mapped, quad(kOrigin, kX, -kZ), lambert(kWhite));
    scene::World quads = mapped;
    scene::Material glow = emitter(glm::vec3(100));
    std::vector<glm::uvec4> texels(kSide * kSide);
    for (const glm::uvec2 texel : {glm::uvec2(2, 5), {13, 9}, {7, 12}}) {
        texels[texel.y * kSide + texel.x] = glm::uvec4(255);
        const glm::vec2 centre = 2.0f * (glm::vec2(texel) + 0.5f) / float{kSide} - 1.0f;
        add(quads, quad({centre.x, 1, -centre.y}, kX / float{kSide}, kZ / float{kSide}), glow);
    }
    glow.emissionTexture = addTexture(mapped, bitmap(kSide, kSide, texels));
    glow.emissionTexture->nearest = true;
    add(mapped, quad(kY, kX, kZ), glow);

    Renderer renderer = rendererOf({});
    const auto floorOf = [&](const scene::World& world, uint32_t samples) {
        renderer.setScene(api::sceneFromWorld(world));
        const Camera probe = alongRay({0.3, 0.5, 0.1}, -kY);
        const auto [mean, error] =
            estimateOverPixels(render(renderer, probe, underSky(kBlack, 1), samples));
        return Estimate{mean.g, error.g};
    };
    const Estimate fromMap = floorOf(mapped, 512);
    const Estimate fromQuads = floorOf(quads, 16);
    ASSERT_LT(fromMap.standardError, 0.015 * fromMap.mean);
    EXPECT_NEAR(fromMap.mean, fromQuads.mean,
                kSigmas * std::hypot(fromMap.standardError, fromQuads.standardError));
    // The reference samples a triangle evenly, whatever its map.
    if (GetParam() != "reference") {
        EXPECT_LT(floorOf(mapped, 1).standardError, 2 * floorOf(quads, 1).standardError);
    }
}

}  // namespace
}  // namespace raypool::test
