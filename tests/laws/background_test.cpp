#include <gmock/gmock.h>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::dvec3 kAmber(0.9, 0.6, 0.3);
constexpr double kMeanOfAmber = 0.6;

// Adds a level piece beside the others, and returns its middle.
glm::vec3 addPiece(scene::World& world, const scene::Mesh& shape, const scene::Material& material) {
    const glm::vec3 centre = 10.0f * static_cast<float>(world.meshes.size()) * kX;
    add(world, shape, material, movedTo(centre));
    return centre;
}

scene::Mesh levelSlab(float bottom) {
    return box({-1, bottom, -1}, {1, 1, 1});
}

Camera fromAbove(const glm::vec3& centre, float height = 2) {
    return alongRay(centre + glm::vec3(0.1, height, 0.3), -kY);
}

testing::AssertionResult passesBackground(const Image& image, const glm::dvec3& expected) {
    if (image.transmittance.size() != size_t{3} * image.width * image.height) {
        return testing::AssertionFailure() << image.transmittance.size() << " shares";
    }
    Image shares{image.width, image.height};
    for (size_t i = 0; i < image.transmittance.size(); ++i) {
        shares.rgba.push_back(image.transmittance[i]);
        if (i % 3 == 2) shares.rgba.push_back(1);
    }
    return showsOnly(shares, expected);
}

TEST_P(EveryRenderer, TheBackgroundShowsThroughGlass) {
    scene::Material paper = lambert(kWhite);
    paper.diffuseTransmission = 1;
    const scene::Mesh sheet = quad(kY, kX, -kZ);
    scene::World world;
    const glm::vec3 tinted = addPiece(world, levelSlab(0.5f), unreflecting(solidGlass(kAmber, 2)));
    const glm::vec3 clear = addPiece(world, levelSlab(0.5f), solidGlass(kWhite, 1.5f));
    const glm::vec3 frosted = addPiece(world, sheet, unreflecting(thinGlass(kAmber, 0.3f)));
    const glm::vec3 diffuse = addPiece(world, sheet, paper);
    const glm::vec3 backed = addPiece(world, levelSlab(0.5f), unreflecting(solidGlass(kWhite, 2)));
    add(world, quad(backed + 0.4f * kY, kX, -kZ), unlit(kAmber));
    Renderer renderer = rendererOf(world);

    RenderSettings settings = underSky(kWhite, 2);
    settings.transparent = true;
    const auto readsAlpha = [&](const glm::vec3& piece, const glm::dvec3& color, double alpha) {
        return reads(renderer, fromAbove(piece), settings, color, kTableError, alpha);
    };
    EXPECT_TRUE(readsAlpha(tinted, kBlack, 1 - kMeanOfAmber));
    EXPECT_TRUE(passesBackground(render(renderer, fromAbove(tinted), settings, 1), kAmber));
    EXPECT_TRUE(readsAlpha(backed, kAmber, 1));
    EXPECT_TRUE(readsAlpha(diffuse, kWhite, 1));
    // The lobe's tail meets other pieces, but light sampling would show the whole environment.
    const auto [mean, error] =
        estimateOverPixels(render(renderer, fromAbove(frosted), settings, 16));
    EXPECT_LT(mean.g, 1e-4);
    EXPECT_NEAR(mean.a, 1 - kMeanOfAmber, kSigmas * error.a + kTableError);

    settings.environmentStrength = 0;
    EXPECT_TRUE(readsAlpha(clear, kBlack, 0.04)) << "only the reflection off the front hides it";
    EXPECT_THAT(renderer.image().transmittance, testing::IsEmpty()) << "alpha says it all";
}

TEST_P(EveryRenderer, TheGroundIsSeenAndLitThroughGlass) {
    const scene::Material glass = unreflecting(solidGlass(kAmber, 1.5f));
    scene::World world;
    world.lights.push_back(sunFrom(kY, kWhite));
    const glm::vec3 standing = addPiece(world, levelSlab(0), glass);
    const glm::vec3 hanging = addPiece(world, levelSlab(0.5f), glass);
    const glm::vec3 frosted = addPiece(world, levelSlab(0.5f), solidGlass(kWhite, 1.5f, 0.6f));
    Renderer renderer = rendererOf(world);

    RenderSettings settings = underSky(kBlack, 1);
    settings.width = settings.height = 8;
    settings.ground = settings.transparent = true;
    const auto readsAlpha = [&](const Camera& camera, double alpha) {
        return reads(renderer, camera, settings, kBlack, kSmoothLoss, alpha);
    };
    EXPECT_TRUE(readsAlpha(fromAbove(hanging, 0.25f), 1 - kMeanOfAmber));
    EXPECT_TRUE(readsAlpha(fromAbove(frosted, 0.25f), 1));
    for (const glm::vec3& piece : {hanging, standing}) {
        EXPECT_TRUE(passesBackground(render(renderer, fromAbove(piece), settings, 1),
                                     kMeanOfAmber * kAmber));
    }

    // The environment passes this wall to the ground, and light sampling must not show it again.
    world = {.lights = world.lights};
    addPiece(world, quad(kY, kX, -kZ), unreflecting(thinGlass(kWhite, 0.25f)));
    addPiece(world, levelSlab(0), unreflecting(solidGlass(kWhite, 1.5f)));
    renderer.setScene(api::sceneFromWorld(world));
    settings = underSky(kAmber, 2);
    settings.ground = true;
    EXPECT_TRUE(reads(renderer, fromAbove(kOrigin), settings, kAmber, kTableError));
}

}  // namespace
}  // namespace raypool::test
