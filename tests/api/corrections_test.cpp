#include "api/corrections.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/scene_data.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

using testing::IsEmpty;

const Camera kBeforeCard{.eye = {0, 0, 4}};
constexpr glm::uvec4 kRedTexel(255, 0, 0, 255);

auto isOnly(const char* words) {
    return testing::ElementsAre(testing::HasSubstr(words));
}

std::vector<std::string> correctionsOf(const scene::World& world,
                                       const RenderSettings& settings = {},
                                       const Camera& camera = kBeforeCard) {
    return api::correctionsSinceFirstRelease(api::sceneFromWorld(world), camera, settings);
}

scene::Mesh cardAt(const glm::vec3& centre, float halfWidth = 1) {
    return quadWithTangents(centre, {halfWidth, 0, 0}, {0, halfWidth, 0});
}

scene::World cardOf(const scene::Material& material) {
    scene::World world;
    add(world, cardAt({0, 0, 0}), material);
    return world;
}

scene::World cutOutOf(scene::AlphaMode mode, const glm::uvec4& left, const glm::uvec4& right) {
    scene::World world = cardOf({.alphaMode = mode});
    world.materials[0].baseColorTexture = addTexture(world, bitmap(2, 1, {left, right}));
    return world;
}

TEST(Corrections, SolidGlassDiffersWheneverLightScatters) {
    scene::World world = cardOf(solidGlass({1, 1, 1}, 1.5f));
    EXPECT_THAT(correctionsOf(world), isOnly("solid glass"));
    EXPECT_THAT(correctionsOf(world, {.bounces = 0}), IsEmpty());
    EXPECT_THAT(correctionsOf(world, {.bounces = 0, .ground = true}), isOnly("solid glass"));
    world.materials[0].metallic = 1;
    EXPECT_THAT(correctionsOf(world), IsEmpty());

    world = cardOf({});
    world.materials.push_back(solidGlass({1, 1, 1}, 1.5f));
    EXPECT_THAT(correctionsOf(world), IsEmpty()) << "no mesh has that material";
}

TEST(Corrections, ThinGlassDiffersBeforeABackgroundOrIfClearBeforeAPunctualLight) {
    for (const float roughness : {0.0f, 0.1f, 0.5f}) {
        SCOPED_TRACE(roughness);
        const size_t isGlass = roughness > 0 ? 1 : 0;  // and no pane
        scene::World world = cardOf(thinGlass({1, 1, 1}, roughness));
        EXPECT_THAT(correctionsOf(world), IsEmpty());
        EXPECT_EQ(correctionsOf(world, {.transparent = true}).size(), isGlass);
        EXPECT_EQ(correctionsOf(world, {.ground = true}).size(), isGlass);
        world.lights = {{.position = {0, 0, 1}}};
        EXPECT_EQ(correctionsOf(world) == std::vector<std::string>{"thin glass"},
                  roughness == 0.1f);
        EXPECT_THAT(correctionsOf(world, {.sampling = Sampling::Bsdf}), IsEmpty());
    }
}

TEST(Corrections, APaneDiffersIfItTintsTheBackground) {
    const RenderSettings clear{.transparent = true};
    EXPECT_THAT(correctionsOf(cardOf(thinGlass({1, 0.5, 0.5})), clear), isOnly("tinted"));
    EXPECT_THAT(correctionsOf(cardOf(thinGlass({1, 0.5, 0.5}))), IsEmpty());
    scene::World world = cardOf(thinGlass({0.5, 0.5, 0.5}));
    world.materials[0].baseColorTexture = addTexture(world, bitmap(1, 1, {glm::uvec4(99)}));
    EXPECT_THAT(correctionsOf(world, clear), IsEmpty());
    world.materials[0].baseColorTexture = addTexture(world, bitmap(1, 1, {kRedTexel}));
    EXPECT_THAT(correctionsOf(world, clear), isOnly("tinted"));
}

TEST(Corrections, SmoothNormalsDifferUnlessTheyMirrorOrTakeOnlyDirectPunctualLight) {
    const auto ballOf = [](const scene::Material& material) {
        scene::World world;
        add(world, sphere({0, 0, 0}, 1), material);
        world.lights = {{.position = {0, 0, 3}}};
        return world;
    };
    const scene::World matte = ballOf(lambert({1, 1, 1}));
    const Environment black = uniformEnvironment(0, 0, 0);
    const Environment white = uniformEnvironment(1, 1, 1);
    EXPECT_THAT(correctionsOf(matte, {.bounces = 1, .environment = white}), isOnly("normals"));
    EXPECT_THAT(correctionsOf(matte, {.bounces = 2, .environment = black}), isOnly("normals"));
    EXPECT_THAT(correctionsOf(matte, {.bounces = 1, .environment = black}), IsEmpty());
    EXPECT_THAT(correctionsOf(matte, {.bounces = 0}), IsEmpty());
    EXPECT_THAT(correctionsOf(ballOf(metal({1, 1, 1}, 0.3f))), isOnly("normals"));
    EXPECT_THAT(correctionsOf(ballOf(metal({1, 1, 1}, 0))), IsEmpty());
    EXPECT_THAT(correctionsOf(ballOf(unlit({1, 1, 1}))), IsEmpty());
}

TEST(Corrections, NormalsThatAreFlatButForRoundingDoNotDiffer) {
    scene::World world = cardOf({});
    world.meshes[0].edit().normals.assign(4, glm::normalize(glm::vec3(0.004f, 0.004f, -1)));
    world.materials[0].normalTexture = addTexture(world, bitmap(1, 1, {{128, 128, 255, 255}}));
    EXPECT_THAT(correctionsOf(world), IsEmpty());
    world.materials[0].normalTexture = addTexture(world, bitmap(1, 1, {{160, 128, 250, 255}}));
    EXPECT_THAT(correctionsOf(world), isOnly("normal maps"));
    world.materials[0].normalScale = 0;
    EXPECT_THAT(correctionsOf(world), IsEmpty());
}

TEST(Corrections, ACutOutDiffersWhereItsColourChangesWithItsAlpha) {
    using enum scene::AlphaMode;
    scene::World world = cutOutOf(Mask, kRedTexel, {0, 0, 0, 0});
    EXPECT_THAT(correctionsOf(world), isOnly("cut-outs"));
    world.materials[0].baseColorTexture->nearest = true;
    EXPECT_THAT(correctionsOf(world), IsEmpty());
    EXPECT_THAT(correctionsOf(cutOutOf(Blend, kRedTexel, {0, 0, 0, 200})), isOnly("cut-outs"));
    EXPECT_THAT(correctionsOf(cutOutOf(Opaque, kRedTexel, {0, 0, 0, 0})), IsEmpty());
    EXPECT_THAT(correctionsOf(cutOutOf(Mask, kRedTexel, {255, 0, 0, 0})), IsEmpty());
    EXPECT_THAT(correctionsOf(cutOutOf(Mask, kRedTexel, {0, 0, 0, 255})), IsEmpty());
}

TEST(Corrections, LabelsDifferOnFaintSurfaces) {
    using enum scene::AlphaMode;
    const RenderSettings labelled{.aovs = {.id = true}};
    const auto veilOf = [](float alpha) {
        return cardOf({.baseColor = {1, 1, 1, alpha}, .alphaMode = Blend});
    };
    EXPECT_THAT(correctionsOf(veilOf(0.3f), labelled), isOnly("translucent"));
    EXPECT_THAT(correctionsOf(veilOf(0.3f), {.aovs = {.normal = true}}), IsEmpty());
    EXPECT_THAT(correctionsOf(veilOf(0.5f), labelled), IsEmpty());
    EXPECT_THAT(correctionsOf(veilOf(0.012f), labelled), IsEmpty());
    scene::World world = cutOutOf(Blend, kRedTexel, {255, 0, 0, 0});
    EXPECT_THAT(correctionsOf(world, labelled), isOnly("translucent"));
    world.materials[0].baseColorTexture->nearest = true;
    EXPECT_THAT(correctionsOf(world, labelled), IsEmpty());
}

TEST(Corrections, FacesInOnePlaceDifferIfTheyAreUnlikeOrEmit) {
    scene::World world = cardOf(lambert({1, 1, 1}));
    world.instances.push_back(world.instances[0]);
    EXPECT_THAT(correctionsOf(world), IsEmpty());
    add(world, cardAt({0, 0, 0}, 0.1f), lambert({1, 0, 0}));
    EXPECT_THAT(correctionsOf(world), isOnly("decals"));

    world = cardOf(emitter({1, 1, 1}));
    EXPECT_THAT(correctionsOf(world), IsEmpty());
    world.instances.push_back(world.instances[0]);
    EXPECT_THAT(correctionsOf(world), isOnly("doubled emitters"));
}

TEST(Corrections, ANearPlaneDiffersOnlyIfItHidesWhatTheCameraSaw) {
    Camera camera = kBeforeCard;
    camera.nearPlane = 2;
    const auto hides = [&](const scene::Mesh& mesh) {
        scene::World world;
        add(world, mesh, {.doubleSided = false});
        return correctionsOf(world, {}, camera) ==
               std::vector<std::string>{"the camera's near plane"};
    };
    EXPECT_TRUE(hides(cardAt({0, 0, 2.1}, 50)));
    EXPECT_FALSE(hides(insideOut(cardAt({0, 0, 2.1}, 50))));
    EXPECT_FALSE(hides(cardAt({0, 0, 1.9}, 50)));
    EXPECT_FALSE(hides(cardAt({0, 0, 5}))) << "behind the camera";
    const scene::Mesh floor = quad({0, -1, 0}, {9, 0, 0}, {0, 0, -9});
    EXPECT_FALSE(hides(floor)) << "it comes into the picture beyond the plane";
    camera.orthographicHeight = 3;
    camera.target = {0, -1, 0};
    EXPECT_TRUE(hides(floor));
}

TEST(Corrections, TheGroundDiffersIfAStrayPartHeldItDown) {
    scene::World world = cardOf({});
    EXPECT_THAT(correctionsOf(world, {.ground = true}), IsEmpty());
    add(world, box({0, -50, 0}, {0, -50, 0}), {});
    EXPECT_THAT(correctionsOf(world, {.ground = true}), isOnly("the ground's height"));
    EXPECT_THAT(correctionsOf(world), IsEmpty());
}

TEST(Corrections, ALargeSceneIsSearchedForDoubledFacesOnlyWhenSamplesGoOn) {
    scene::World world;
    scene::Mesh ball = sphere({0, 0, 0}, 1, 256, 128);
    ball.normals.clear();
    ball.tangents.clear();
    add(world, ball, lambert({1, 1, 1}));
    const Scene large = api::sceneFromWorld(world);
    EXPECT_THAT(api::correctionsSinceFirstRelease(large, kBeforeCard, {}, true), IsEmpty());
    EXPECT_THAT(api::correctionsSinceFirstRelease(large, kBeforeCard, {}, false),
                isOnly("may have"));
}

}  // namespace
}  // namespace raypool::test
