#include <gtest/gtest.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "interop/features.h"
#include "pack/brightness_table.hpp"
#include "pack/cumulative_table.hpp"
#include "pack/environment.hpp"
#include "pack/features.hpp"
#include "pack/light_tree.hpp"
#include "pack/lights.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

TEST(CumulativeTable, SharesTheDrawsByWeightAndGuidesToThem) {
    const std::vector<double> weights{0, 1, 1e-6, 30, 0, 2.5, 7, 0};
    std::vector<interop::CumulativeSlot> table(weights.size());
    const double total = pack::fillCumulativeTable(weights, table);
    EXPECT_DOUBLE_EQ(total, 40.500001);
    // Eighths of the total are 5.06 apart, and the running sums are 1, 31, 33.5 and 40.5.
    const std::vector<uint32_t> guides{1, 3, 3, 3, 3, 3, 3, 6};
    for (size_t i = 0; i < weights.size(); ++i) {
        const uint32_t end = i + 1 < table.size() ? table[i + 1].start : interop::kCumulativeDraws;
        const double draws = end - table[i].start;
        EXPECT_NEAR(draws, weights[i] / total * interop::kCumulativeDraws, weights[i] > 0 ? 1 : 0);
        EXPECT_FLOAT_EQ(table[i].probability,
                        static_cast<float>(draws / interop::kCumulativeDraws));
        EXPECT_EQ(table[i].guide, guides[i]);
    }
}

TEST(EnvironmentTable, BesideTheBsdfItLeavesEvenLightAlmostAlone) {
    // Both rows have one size. The mean is 2, and the filter makes 7 of the 9.
    std::vector texels(8 * 2, glm::vec3(1));
    texels[4] = texels[8 + 4] = glm::vec3(9);
    const auto brightOverDim = [&](pack::EnvironmentDraws draws) {
        const pack::EnvironmentLight sky =
            pack::packEnvironment(*environmentMap(8, 2, texels), draws);
        return sky.table[4].probability / sky.table[0].probability;
    };
    EXPECT_NEAR(brightOverDim(pack::EnvironmentDraws::Alone), 7, 1e-4);
    EXPECT_NEAR(brightOverDim(pack::EnvironmentDraws::BesideBsdf), (7 - 2) * 32, 1e-3);
}

TEST(EnvironmentTable, CoversTheGlowAboutABrightTexelAcrossTheSeam) {
    std::vector<glm::vec3> texels(8 * 5);
    texels[2 * 8] = glm::vec3(1);
    const pack::EnvironmentLight sky =
        pack::packEnvironment(*environmentMap(8, 5, texels), pack::EnvironmentDraws::Alone);
    const auto chance = [&](int x, int y) { return sky.table[y * 8 + x].probability; };
    // A tent puts 6/8 of its area over its own texel, and 1/8 over each neighbour.
    EXPECT_FLOAT_EQ(chance(0, 2), 6 * chance(7, 2));
    EXPECT_FLOAT_EQ(chance(1, 2), chance(7, 2));
    EXPECT_GT(chance(7, 1), 0);
    EXPECT_EQ(chance(2, 2), 0);
}

uint32_t depthOf(const std::vector<interop::LightNode>& nodes, uint32_t node, uint32_t first,
                 uint32_t end) {
    if (end - first == 1) return 0;
    const uint32_t middle = nodes.at(node).middle;
    EXPECT_TRUE(first < middle && middle < end);
    return 1 + std::max(depthOf(nodes, node + 1, first, middle),
                        depthOf(nodes, node + middle - first, middle, end));
}

TEST(LightTree, StaysShallowWhenEachSplitWouldShedOneLightOrNone) {
    std::vector<pack::LightBounds> lights;
    for (uint32_t i = 0; i < 1000; ++i) {
        const glm::vec3 place(i < 100 ? std::pow(0.4f, static_cast<float>(i)) * 1e9f : 0, 0, 0);
        lights.push_back({{place, place}, {}, std::pow(0.5, i % 100), i});
    }
    const std::vector<interop::LightNode> nodes = pack::buildLightTree(lights);
    ASSERT_EQ(nodes.size(), 999);
    EXPECT_LE(depthOf(nodes, 0, 0, 1000), interop::kMaxLightTreeDepth);
}

// Black, but for one faint texel.
scene::Bitmap speckAt(uint32_t side, uint32_t x, uint32_t y) {
    scene::Bitmap bitmap{
        .width = side, .height = side, .rgba = std::vector<uint8_t>(size_t{4} * side * side)};
    bitmap.rgba[4 * (size_t{y} * side + x)] = 1;
    return bitmap;
}

TEST(BrightnessTable, IsBlackOnlyWhereNoFilterOrWrapReachesALitTexel) {
    const pack::BrightnessTable table(speckAt(8, 0, 2));
    const auto isLit = [&](scene::Wrap wrap, bool nearest, double from, double to) {
        return table.over({.wrapU = wrap, .nearest = nearest}, {from / 8, 0.3}, {to / 8, 0.32})
                   .mean > 0;
    };
    using enum scene::Wrap;
    EXPECT_FALSE(isLit(Repeat, true, 1, 8));
    EXPECT_TRUE(isLit(Repeat, false, 1.4, 2));
    EXPECT_FALSE(isLit(Repeat, false, 1.5, 7.5));
    EXPECT_TRUE(isLit(Repeat, false, -8.4, -8.2));
    EXPECT_TRUE(isLit(Clamp, true, -9, -7));
    EXPECT_FALSE(isLit(Clamp, false, 7, 90));
    EXPECT_FALSE(isLit(Mirror, false, 6, 11));
    EXPECT_TRUE(isLit(Mirror, true, 15.2, 15.4));
    EXPECT_TRUE(isLit(Mirror, true, -0.4, -0.2));
    EXPECT_TRUE(isLit(Clamp, true, NAN, NAN));
}

pack::Lights lightsOf(const scene::World& world) {
    const pack::Layout layout = pack::layOut(world);
    return pack::packLights(
        world, pack::listLights(world, layout, {}, pack::packParts(world, layout).emitters));
}

TEST(Lights, OnlyTheSurroundingsOfABrightTexelAreSampled) {
    scene::World world;
    world.bitmaps.emplace_back(speckAt(2048, 700, 90));
    scene::Material sign = emitter(glm::vec3(1));
    sign.emissionTexture = scene::Texture{};
    add(world, quad(glm::vec3(0), {1, 0, 0}, {0, 1, 0}), sign);
    const pack::Lights lights = lightsOf(world);
    double share = 0;
    for (const interop::EmitterPatch& patch : lights.patches)
        share += patch.scale * patch.scale / 2;
    // Its cell is 2 texels wide, and the filter reaches a cell further on each side.
    EXPECT_GE(share * 2048 * 2048, 4);
    EXPECT_LE(share * 2048 * 2048, 64);
}

TEST(Lights, ADoubledEmitterIsOneSource) {
    const auto sourcesWithACopy = [](float side, bool emitsFromBack) {
        scene::World world;
        scene::Material panel = emitter(glm::vec3(1));
        panel.emitsFromBack = emitsFromBack;
        const uint32_t mesh = add(world, quad(glm::vec3(0), {1, 0, 0}, {0, 1, 0}), panel);
        addCopy(world, mesh, glm::scale(glm::dmat4(1.0), {1, 1, side}));
        return lightsOf(world).patches.size();
    };
    EXPECT_EQ(sourcesWithACopy(1, false), 2);
    EXPECT_EQ(sourcesWithACopy(-1, true), 2);
    EXPECT_EQ(sourcesWithACopy(-1, false), 4) << "each shines its own way";
}

TEST(Features, PlainLambertCallsForNone) {
    scene::World world;
    add(world, box(glm::vec3(0), glm::vec3(1)), lambert(glm::vec3(0.7f)));
    world.materials.push_back(emitter(glm::vec3(1)));  // nothing wears it
    EXPECT_EQ(pack::featuresOf(world), interop::Features());
    world.materials[0].clearcoat = 1;
    EXPECT_EQ(pack::featuresOf(world), interop::kHasClearcoat | interop::kHasSpecular);
}

}  // namespace
}  // namespace raypool::test
