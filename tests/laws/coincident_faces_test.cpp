#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"

namespace raypool::test {
namespace {

constexpr glm::vec3 kPoster(0.8, 0.1, 0);
constexpr glm::vec3 kPlaster(0, 0.2, 0.6);

scene::Material cutOut(scene::Material material, scene::AlphaMode mode, float alpha) {
    material.alphaMode = mode;
    material.baseColor.a = alpha;
    return material;
}

scene::Material singleSided(scene::Material material) {
    material.doubleSided = false;
    return material;
}

struct Layer {
    scene::Material material;
    float halfWidth;
    bool facesAway = false;
    float lift = 0;
};

struct Stack {
    std::string name;
    std::vector<Layer> layers;
    glm::vec3 fromFront;
    glm::vec3 fromBehind;
};

// Under a white sky a matte face reads its colour, unless its rays meet one of the other faces.
std::vector<Stack> stacksOfFaces() {
    using scene::AlphaMode;
    const scene::Material poster = lambert(kPoster);
    const scene::Material plaster = lambert(kPlaster);
    const glm::vec3 blend = glm::mix(kPlaster, kPoster, 0.97f);
    return {
        {"doubled", {{poster, 1}, {plaster, 1, true}}, kPoster, kPlaster},
        {"doubled and single-sided",
         {{singleSided(plaster), 1, true}, {singleSided(poster), 1}},
         kPoster,
         kPlaster},
        {"a decal", {{plaster, 1.5f}, {poster, 0.7f}}, kPoster, kPoster},
        {"a decal that comes first", {{poster, 0.7f}, {plaster, 1.5f}}, kPoster, kPoster},
        {"equals", {{poster, 1}, {plaster, 1}}, kPoster, kPoster},
        {"a large cut-out",
         {{plaster, 0.7f}, {cutOut(poster, AlphaMode::Mask, 1), 1.5f}},
         kPoster,
         kPoster},
        {"a hole", {{plaster, 1.5f}, {cutOut(poster, AlphaMode::Mask, 0), 1}}, kPlaster, kPlaster},
        {"a veil", {{plaster, 1.5f}, {cutOut(poster, AlphaMode::Blend, 0.97f), 1}}, blend, blend},
        {"a picture's glass", {{thinGlass(kWhite), 0.7f}, {poster, 1.5f}}, kPoster, kPoster},
        {"a decal just behind",
         {{plaster, 1.5f}, {poster, 0.7f, false, -0.002f}},
         kPlaster,
         kPoster},
    };
}

// The stacks lie side by side in one plane, so that none shades another.
glm::vec3 middleOfStack(size_t stack) {
    return 3.1f * static_cast<float>(stack) * kX;
}

// A small mirror hangs 1 before the first stack, and another behind it.
scene::World wallOfStacks(const std::vector<Stack>& stacks, const glm::dmat4& worldFromWall) {
    scene::World world;
    for (size_t i = 0; i < stacks.size(); ++i) {
        for (const auto& [material, halfWidth, facesAway, lift] : stacks[i].layers) {
            const scene::Mesh face = quad(lift * kZ, halfWidth * kX, halfWidth * kY);
            add(world, facesAway ? insideOut(face) : face, material,
                worldFromWall * movedTo(middleOfStack(i)));
        }
    }
    for (const float side : {1.0f, -1.0f}) {
        add(world, quad(side * kZ, 0.001f * kX, 0.001f * kY), metal(kWhite, 0), worldFromWall);
    }
    return world;
}

TEST_P(EveryRenderer, OfFacesInOnePlaceEveryRayMeetsTheSame) {
    const std::vector<Stack> stacks = stacksOfFaces();
    Renderer renderer = rendererOf({});
    const auto tilted = [](const glm::dvec3& position) {
        return glm::rotate(movedTo(position), 0.7, glm::dvec3(1, 2, 3));
    };
    // With no light sampling, only the veil has noise.
    RenderSettings settings = underSky(kWhite, 2);
    settings.width = settings.height = 16;
    settings.sampling = Sampling::Bsdf;
    for (const glm::dmat4& worldFromWall :
         {glm::dmat4(1), tilted({-9, 2, 1}), tilted({500'000, 300, 5'400'000})}) {
        SCOPED_TRACE(worldFromWall[3].x);
        renderer.setScene(api::sceneFromWorld(wallOfStacks(stacks, worldFromWall)));
        const auto placed = [&](const glm::vec3& p) { return worldFromWall * glm::dvec4(p, 1); };
        for (const float side : {1.0f, -1.0f}) {
            for (size_t i = 0; i < stacks.size(); ++i) {
                const glm::vec3 middle = middleOfStack(i);
                const Camera camera =
                    lookAt(placed(middle + glm::vec3(0.9, 0.5, 2 * side)), placed(middle), 15);
                EXPECT_TRUE(reads(renderer, camera, settings,
                                  side > 0 ? stacks[i].fromFront : stacks[i].fromBehind,
                                  kSmoothLoss))
                    << stacks[i].name << ", from side " << side;
            }
            const glm::dvec3 eye = placed({0.2, 0.1, side / 2});
            EXPECT_TRUE(reads(renderer, lookAt(eye, placed(side * kZ), 0.05), settings,
                              side > 0 ? kPoster : kPlaster, kSmoothLoss))
                << "in the mirror on side " << side;
        }
    }
}

// The room's walls glow twice over, and lie in the planes of a box that is dark.
TEST_P(EveryRenderer, AnEmitterInAnothersPlaceOrAWallsShinesOnce) {
    scene::World world = glowingRoom(0);
    world.instances.push_back(world.instances.front());
    add(world, insideOut(box(glm::vec3(-1), {1, 1, 3})), lambert(kBlack));
    add(world, quad(kOrigin, 0.1f * kX, 0.1f * kY), lambert(kPoster));
    const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), 0.7, glm::dvec3(1, 2, 3));
    for (scene::Instance& instance : world.instances) instance.worldFromObject = tilt;
    Renderer renderer = rendererOf(world);
    const glm::dvec3 front = tilt[2];
    EXPECT_TRUE(reads(renderer, alongRay(-front / 2.0, front), underSky(kBlack, 1), kPoster));
}

TEST_P(EveryRenderer, LabelsFindDecalsAndFaintSurfaces) {
    using scene::AlphaMode;
    const scene::Material wall = lambert(kPlaster);
    const auto veil = [](float alpha) { return cutOut(lambert(kPoster), AlphaMode::Blend, alpha); };
    const std::vector<Layer> bays[] = {
        {{wall, 1, false, -1}, {veil(0.26f), 1}},
        {{wall, 1, false, -1}, {veil(0.24f), 1}},
        {{veil(0.2f), 1, false, -1}, {veil(0.02f), 1}},
        {{veil(0.01f), 1}, {cutOut(wall, AlphaMode::Mask, 0.3f), 1, false, -1}},
        {{wall, 1}, {lambert(kPoster), 0.5f}},
    };
    std::vector<Stack> stacks;
    for (const std::vector<Layer>& layers : bays) stacks.push_back({.layers = layers});
    Renderer renderer = rendererOf(wallOfStacks(stacks, glm::dmat4(1)));
    RenderSettings settings = underSky(kWhite, 0);
    settings.width = static_cast<uint32_t>(stacks.size());
    settings.height = 1;
    settings.aovs = {.depth = true, .id = true};
    const Camera camera = parallelView(middleOfStack(2) + glm::vec3(0, 0.2, 2), -kZ, 3.1);
    const Image image = render(renderer, camera, settings, 1);
    EXPECT_THAT(channel(image, "id.object"), testing::ElementsAre(2, 3, 6, 0, 10));
    EXPECT_THAT(channel(image, "depth.Z"),
                testing::Pointwise(testing::FloatNear(1e-4f), {2.0f, 3.0f, 2.0f, 0.0f, 2.0f}));
}

}  // namespace
}  // namespace raypool::test
