#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

// A smooth layer reflects Schlick's share of the sky, and a plastic's base gets the rest.
TEST_P(EveryRenderer, SmoothMaterialsReflectByFresnel) {
    const glm::dvec3 color(0.9, 0.5, 0.1);
    scene::World world;
    add(world, quad(kOrigin, kX, kY), metal(color, 0));
    add(world, quad(3.0f * kX, kX, kY), plastic(color, 0));
    Renderer renderer = rendererOf(world);
    for (const double cosine : {1.0, 0.4, 0.15}) {
        SCOPED_TRACE(cosine);
        const double schlick = std::pow(1 - cosine, 5);
        EXPECT_TRUE(reads(renderer, obliqueView(kOrigin, cosine), underSky(kWhite, 1),
                          glm::mix(color, glm::dvec3(1), schlick), kTableError));
        EXPECT_TRUE(reads(renderer, obliqueView(3.0f * kX, cosine), underSky(kWhite, 1),
                          glm::mix(color, glm::dvec3(1), 0.04 + 0.96 * schlick), kTableError));
    }
}

// Near the outline, the smooth normals would mirror rays into the ball.
TEST_P(EveryRenderer, ACoarseMirrorBallHasNoDarkRim) {
    scene::World world;
    add(world, sphere(kOrigin, 1, 12, 6), metal(kWhite, 0));
    Renderer renderer = rendererOf(world);
    const RenderSettings settings = underSky(kWhite, 1);
    const Camera camera = parallelView({1, 0.7, 2}, {-1, -0.7, -2}, 2);
    EXPECT_TRUE(reads(renderer, camera, settings, kWhite, kTableError));
    // The lobe's far tail still loses a rare path, but a rim would lose most of a pixel's.
    EXPECT_GT(std::ranges::min(render(renderer, camera, settings, 64).rgba), 0.9f);
}

TEST_P(EveryRenderer, SidesDecideWhatTheCameraSeesAndWhatEmits) {
    constexpr glm::vec3 kEnvironment(0, 0, 0.5);
    constexpr glm::vec3 kGlow(1, 0.5, 0);
    struct Sheet {
        bool doubleSided;
        bool emitsFromBack;
        glm::dvec3 scale;
        glm::vec3 fromPlusZ;
        glm::vec3 fromMinusZ;
    };
    const Sheet sheets[] = {
        {false, false, {1, 1, 1}, kGlow, kEnvironment},
        {true, true, {1, 1, 1}, kGlow, kGlow},
        {true, false, {1, 1, 1}, kGlow, kBlack},
        {false, false, {-1, 1, 1}, kGlow, kEnvironment},
        {false, false, {1, 1, -1}, kEnvironment, kGlow},
        {true, false, {-1, -1, -1}, kBlack, kGlow},
    };
    scene::World world;
    for (const Sheet& sheet : sheets) {
        scene::Material material = emitter(kGlow);
        material.doubleSided = sheet.doubleSided;
        material.emitsFromBack = sheet.emitsFromBack;
        const glm::dmat4 moved = movedTo({3 * world.meshes.size(), 0, 0});
        add(world, quad(kOrigin, kX, kY), material, glm::scale(moved, sheet.scale));
    }
    Renderer renderer = rendererOf(world);
    for (size_t i = 0; i < std::size(sheets); ++i) {
        SCOPED_TRACE(i);
        EXPECT_TRUE(reads(renderer, alongRay({3 * i, 0, 1}, -kZ), underSky(kEnvironment, 1),
                          sheets[i].fromPlusZ));
        EXPECT_TRUE(reads(renderer, alongRay({3 * i, 0, -1}, kZ), underSky(kEnvironment, 1),
                          sheets[i].fromMinusZ));
    }
}

// A floor, with a box about it that stands clear of all others.
void addBoxedFloor(scene::World& world, const glm::vec3& centre, scene::Mesh walls,
                   const scene::Material& material) {
    add(world, quad(centre, kX / 2.0f, -kZ / 2.0f), lambert(kWhite));
    add(world, std::move(walls), material, movedTo(centre));
}

TEST_P(EveryRenderer, TheBackOfASingleSidedLightIsDarkAndCastsShadows) {
    scene::Material outwardGlow = emitter(kWhite);
    outwardGlow.doubleSided = false;
    scene::World world;
    addBoxedFloor(world, kOrigin, box(glm::vec3(-1), glm::vec3(1)), outwardGlow);
    Renderer renderer = rendererOf(world);
    EXPECT_TRUE(reads(renderer, alongRay(kY / 2.0f, kY), underSky(kWhite, 2), kWhite));
    EXPECT_TRUE(reads(renderer, alongRay(kY / 2.0f, -kY), underSky(kWhite, 2), kBlack));
}

// Alpha is factor × texture × vertex colour = 0.625 × 0.8 × 0.5 = 0.25.
TEST_P(EveryRenderer, AlphaModesSetTheCoverageForEveryKindOfRay) {
    using scene::AlphaMode;
    struct Veil {
        AlphaMode mode;
        float cutoff;
        double coverage;
    };
    const Veil veils[] = {{AlphaMode::Opaque, 0.5f, 1},
                          {AlphaMode::Mask, 0.5f, 0},
                          {AlphaMode::Mask, 0.24f, 1},
                          {AlphaMode::Blend, 0.5f, 0.25}};
    // At this spacing, a box hides less than a millionth of its neighbour's sky.
    const auto centreOf = [](size_t i) { return 100.0f * static_cast<float>(i) * kX; };
    scene::World world;
    world.lights.push_back(sunFrom(kY, glm::vec3(std::numbers::pi)));
    scene::Mesh walls = box(glm::vec3(-1), glm::vec3(1));
    walls.colors.assign(walls.positions.size(), {1, 1, 1, 0.5});
    scene::Material material = lambert(kBlack);
    material.baseColor.a = 0.625f;
    material.baseColorTexture = addTexture(world, bitmap(1, 1, {{255, 255, 255, 204}}));
    for (size_t i = 0; i < std::size(veils); ++i) {
        material.alphaMode = veils[i].mode;
        material.alphaCutoff = veils[i].cutoff;
        addBoxedFloor(world, centreOf(i), walls, material);
    }
    Renderer renderer = rendererOf(world);
    for (size_t i = 0; i < std::size(veils); ++i) {
        SCOPED_TRACE(i);
        const glm::vec3 inside = centreOf(i) + glm::vec3(0.1, 0.5, 0.2);
        const glm::dvec3 passed(1 - veils[i].coverage);
        RenderSettings settings = underSky(kWhite, 0);
        EXPECT_TRUE(reads(renderer, alongRay(inside, kY), settings, passed)) << "one layer";
        EXPECT_TRUE(reads(renderer, alongRay(inside + 2.0f * kZ, -kZ), settings, passed * passed))
            << "two layers";
        settings.bounces = 1;
        settings.sampling = Sampling::Bsdf;
        EXPECT_TRUE(reads(renderer, alongRay(inside, -kY), settings, passed)) << "the sky's shadow";
        EXPECT_TRUE(reads(renderer, alongRay(inside, -kY), underSky(kBlack, 1), passed))
            << "the sun's shadow";
    }
}

}  // namespace
}  // namespace raypool::test
