#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "api/renderer_state.hpp"
#include "api/scene_data.hpp"
#include "laws/every_renderer.hpp"
#include "laws/showcases.hpp"

namespace raypool::test {
namespace {

enum class Guided : uint8_t { Never, Too };

testing::AssertionResult matchesReference(const Showcase& showcase, uint32_t samples = 16,
                                          Guided guided = Guided::Never) {
    const Scene scene = api::sceneFromWorld(showcase.world);
    Renderer device(scene, "auto");
    Renderer reference(scene, "reference");
    const SeededRender truth = bySeed(reference, showcase.camera, showcase.settings, samples);
    testing::AssertionResult verdict =
        convergeAlike(bySeed(device, showcase.camera, showcase.settings, samples), truth);
    if (!verdict || guided == Guided::Never) return verdict;

    RenderSettings later = showcase.settings;
    later.firstSample = 1024;
    device.state().tuning = {.firstGuidedSample = later.firstSample, .pilotTiles = 24};
    return convergeAlike(bySeed(device, showcase.camera, later, samples), truth) << " when guided";
}

TEST(AgainstReference, FinishesOverAFloor) {
    Showcase showcase = finishesShowcase();
    showcase.settings.floor = {0.3f, 0.4f, 0.6f};
    EXPECT_TRUE(matchesReference(showcase, 16, Guided::Too));
}

// The ground's shadow is a ratio of sums, which is biased while a pixel has few samples.
TEST(AgainstReference, ManyLights) {
    EXPECT_TRUE(matchesReference(manyLightsShowcase(), 64));
}

TEST(AgainstReference, MirroredInstances) {
    EXPECT_TRUE(matchesReference(mirroredShowcase()));
}

TEST(AgainstReference, CutOuts) {
    EXPECT_TRUE(matchesReference(cutOutsShowcase()));
}

TEST(AgainstReference, GlasswareOnAGroundThatReflects) {
    Showcase showcase = glasswareShowcase();
    showcase.settings.groundReflection = 0.5f;
    EXPECT_TRUE(matchesReference(showcase, 64, Guided::Too));
}

TEST(AgainstReference, TexturesButNotWithAPlantedBiasOfOnePercent) {
    const auto [world, camera, settings] = texturesShowcase();
    const Scene scene = api::sceneFromWorld(world);
    Renderer device(scene, "auto");
    Renderer reference(scene, "reference");
    const SeededRender honest = bySeed(device, camera, settings);
    const SeededRender truth = bySeed(reference, camera, settings);
    EXPECT_TRUE(convergeAlike(honest, truth));
    for (const float bias : {0.99f, 1.01f}) {
        const auto biased = [&](uint32_t seed) {
            Image image = honest(seed);
            for (float& value : image.rgba) value *= bias;
            return image;
        };
        const testing::AssertionResult verdict = convergeAlike(biased, truth);
        EXPECT_FALSE(verdict);
        EXPECT_NE(std::string(verdict.message()).find("* of 48x32"), std::string::npos)
            << verdict.message();
    }
}

TEST_P(EveryRenderer, MirroredInstancesGiveTheMirrorImage) {
    const auto [world, camera, settings] = mirroredShowcase();
    Renderer renderer = rendererOf(world);
    // Both sides show the same picture, so they are equally bright and the blocks alone decide.
    const SeededRender original = bySeed(renderer, camera, settings, 4);
    const auto flipped = [&](uint32_t seed) {
        Image image = original(seed);
        const auto rowLength = 4 * static_cast<ptrdiff_t>(image.width);
        for (auto row = image.rgba.begin(); row != image.rgba.end(); row += rowLength) {
            for (ptrdiff_t i = 0; i < rowLength / 2; i += 4) {
                std::swap_ranges(row + i, row + i + 4, row + rowLength - 4 - i);
            }
        }
        return image;
    };
    EXPECT_TRUE(convergeAlike(flipped, original));
}

// Every coordinate is a multiple of 2^-10, which a float holds exactly even at 10,000. So only the
// renderer's own rounding can change the picture.
scene::World offsetsWorld() {
    scene::World world;
    add(world, quad(kOrigin, {3, 0.25, 0}, {0, 0.5, -3}), lambert({0.7, 0.7, 0.6}));
    add(world, box({-1.5, -0.5, -0.5}, {-0.5, 0.75, 0.5}), plastic({0.8, 0.3, 0.2}, 0.5f));
    add(world, sphere({0.75, 0.5, 0}, 0.5f), metal({0.8, 0.8, 0.9}, 0.4f));
    add(world, quad({0, 2.5, 0}, kX, {0, 0.25, 1}), emitter({4, 4, 3}));
    for (scene::Shared<scene::Mesh>& mesh : world.meshes) {
        for (glm::vec3& p : mesh.edit().positions) p = glm::round(1024.0f * p) / 1024.0f;
    }
    return world;
}

TEST_P(EveryRenderer, ScalingOrMovingTheSceneKeepsThePicture) {
    struct Placement {
        double scale;
        double shift;
        bool isBaked;  // into the vertices, and not the instances' transforms
    };
    const auto cameraAt = [](const Placement& at) {
        return lookAt(at.scale * glm::dvec3(0, 2, 4) + at.shift, glm::dvec3(at.shift), 35);
    };
    const RenderSettings settings = underSky(glm::vec3(0.3f), 3);
    Renderer original = rendererOf(offsetsWorld());
    // The same seeds give nearly the same paths, so a few samples suffice.
    const SeededRender truth = bySeed(original, cameraAt({1, 0, false}), settings, 1);
    for (const Placement at :
         {Placement{0.001, 0, false}, {1000, 0, false}, {1, 5.4e6, false}, {1, 1e4, true}}) {
        const glm::dmat4 move = glm::scale(movedTo(glm::dvec3(at.shift)), glm::dvec3(at.scale));
        scene::World world = offsetsWorld();
        for (scene::Instance& instance : world.instances) {
            if (at.isBaked) {
                for (glm::vec3& p : world.meshes[instance.mesh].edit().positions) {
                    p = move * glm::dvec4(p, 1);
                }
            } else {
                instance.worldFromObject = move;
            }
        }
        Renderer placed = rendererOf(world);
        EXPECT_TRUE(convergeAlike(bySeed(placed, cameraAt(at), settings, 1), truth))
            << "scale " << at.scale << ", shift " << at.shift << (at.isBaked ? ", baked" : "");
    }
}

}  // namespace
}  // namespace raypool::test
