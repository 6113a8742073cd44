#include <gtest/gtest.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "interop/features.h"
#include "pack/alias_table.hpp"
#include "pack/features.hpp"
#include "pack/geometry.hpp"
#include "pack/light_tree.hpp"
#include "pack/sky.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

TEST(AliasTable, ItsSlotsAddUpToTheWeights) {
    const std::vector<double> weights{0, 1, 1e-6, 30, 0, 2.5, 7};
    const double total = 40.500001;
    const std::vector<interop::AliasSlot> table = pack::buildAliasTable(weights);
    std::vector<double> yielded(weights.size());
    for (size_t i = 0; i < table.size(); ++i) {
        yielded[i] += table[i].keepChance / 7.0;
        yielded[table[i].fallback] += (1.0 - table[i].keepChance) / 7.0;
    }
    for (size_t i = 0; i < weights.size(); ++i) {
        EXPECT_NEAR(yielded[i], weights[i] / total, 1e-6 * weights[i] / total);
        EXPECT_FLOAT_EQ(table[i].probability, static_cast<float>(weights[i] / total));
    }
    EXPECT_TRUE(pack::buildAliasTable(std::vector<double>(3)).empty());
}

TEST(SkyTable, CoversTheGlowAboutABrightTexelAcrossTheSeam) {
    std::vector<glm::vec3> texels(8 * 5);
    texels[2 * 8] = glm::vec3(1);
    const pack::Sky sky = pack::packSky(*environmentMap(8, 5, texels));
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

TEST(Features, PlainLambertCallsForNone) {
    scene::World world;
    add(world, box(glm::vec3(0), glm::vec3(1)), lambert(glm::vec3(0.7f)));
    world.materials.push_back(emitter(glm::vec3(1)));  // nothing wears it
    EXPECT_EQ(pack::featuresOf(world), 0);
    world.materials[0].clearcoat = 1;
    EXPECT_EQ(pack::featuresOf(world), interop::kHasClearcoat | interop::kHasSpecular);
}

TEST(Repeats, ManyInstancesShareOneMeshAndFewAreCopied) {
    scene::World world;
    const uint32_t mesh = add(world, sphere(glm::vec3(0), 1, 64, 32), lambert(glm::vec3(1)));
    const size_t triangles = world.meshes[mesh].triangles.size();
    const auto addInstances = [&](int count) {
        for (int i = 0; i < count; ++i) {
            const glm::dvec3 place(3 * world.instances.size(), 0, 0);
            world.instances.push_back({mesh, glm::translate(glm::dmat4(1.0), place)});
        }
    };
    addInstances(2);
    EXPECT_TRUE(pack::placeGeometry(world, 0).geometry.placements.empty());
    addInstances(9997);
    const pack::PlacedGeometry placed = pack::placeGeometry(world, 0);
    const pack::Geometry packed = pack::withTopTree(placed, pack::buildTree(placed.top));
    EXPECT_EQ(packed.placements.size(), 10000);
    EXPECT_LT(packed.triangles.size(), 2 * (triangles + 10000));
}

}  // namespace
}  // namespace raypool::test
