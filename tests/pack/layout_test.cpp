#include "pack/layout.hpp"

#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "pack/tlas.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

glm::dmat4 alongX(double distance) {
    return glm::translate(glm::dmat4(1.0), {distance, 0, 0});
}

// Each body has a ball and a box.
scene::World bodiesAt(const std::vector<glm::dmat4>& places) {
    scene::World world{.meshes = {sphere({}, 1), box(glm::vec3(1), glm::vec3(2))},
                       .materials = {lambert(glm::vec3(1))}};
    world.bodies = places;
    for (uint32_t body = 0; body < places.size(); ++body) {
        for (const uint32_t mesh : {0u, 1u}) {
            scene::Instance& instance = world.instances.emplace_back();
            instance.mesh = mesh;
            instance.body = body;
            instance.bodyFromObject = alongX(mesh);
            instance.worldFromObject = places[body] * instance.bodyFromObject;
        }
    }
    return world;
}

TEST(Layout, ManyInstancesShareOneMeshAndFewAreCopied) {
    scene::World world;
    add(world, sphere({}, 1, 64, 32), lambert(glm::vec3(1)));
    const auto growTo = [&](size_t count) {
        while (world.instances.size() < count) {
            const glm::dmat4 place = alongX(3.0 * static_cast<double>(world.instances.size()));
            world.instances.push_back({.worldFromObject = place});
        }
        return pack::layOut(world);
    };
    EXPECT_TRUE(growTo(3).isFlat());
    const pack::Layout layout = growTo(10000);
    EXPECT_EQ(layout.instances.size(), 10000);
    EXPECT_EQ(layout.blases.size(), 1);
}

TEST(Layout, BodiesThatAreAlikeShareABlasWhereverTheyStand) {
    scene::World world = bodiesAt({alongX(0), alongX(5), alongX(9)});
    const pack::Layout layout = pack::layOut(world);
    ASSERT_EQ(layout.blases.size(), 1);
    EXPECT_EQ(layout.blases[0].pieces.size(), 2);
    EXPECT_EQ(layout.instances.size(), 3);
    EXPECT_TRUE(pack::layOut(world, {.flatten = true}).isFlat());

    world.bodies[1] = alongX(-7);
    EXPECT_TRUE(pack::layOut(world).blases == layout.blases);
}

TEST(Layout, FollowsMovedBodiesUnlessABlasWouldDiffer) {
    const scene::World before = bodiesAt({alongX(0), alongX(5)});
    const auto follows = [&](const glm::dmat4& to, const pack::Options& options) {
        scene::World after = bodiesAt({alongX(0), to});
        after.meshes = before.meshes;
        pack::Layout layout = pack::layOut(before, options);
        return pack::moveBodies(layout, before, after) && layout.instances[1].worldFromBlas == to;
    };
    EXPECT_TRUE(follows(alongX(7), {}));
    EXPECT_FALSE(follows(alongX(7), {.flatten = true}));
    EXPECT_FALSE(follows(glm::scale(alongX(7), {1, 0, 1}), {}));
    pack::Layout layout = pack::layOut(before);
    EXPECT_FALSE(pack::moveBodies(layout, before, bodiesAt(before.bodies))) << "other meshes";
}

TEST(HostTlas, IsRefittedForASmallMoveAndBuiltAnewForAShuffle) {
    const auto boxAt = [](uint32_t instance, float x) {
        return interop::Triangle{
            .a = {x, 0, 0}, .primitive = instance, .b = {x + 1, 1, 1}, .c = {x + 1, 1, 1}};
    };
    const auto orderOf = [](const pack::HostTlas& tlas) {
        std::vector<uint32_t> order;
        for (const interop::Triangle& leaf : tlas.leaves()) order.push_back(leaf.primitive);
        return order;
    };
    std::vector<interop::Triangle> leaves(200);
    for (uint32_t i = 0; i < 200; ++i) leaves[i] = boxAt(i, 2.0f * static_cast<float>(i));
    pack::HostTlas tlas;
    tlas.update(leaves);
    const std::vector<uint32_t> built = orderOf(tlas);

    leaves[5] = boxAt(5, -3);
    tlas.update(leaves);
    EXPECT_EQ(orderOf(tlas), built);
    EXPECT_EQ(tlas.nodes()[0].origin.x, -3);

    for (uint32_t i = 0; i < 200; ++i)
        leaves[i] = boxAt(i, 2.0f * static_cast<float>(i * 77 % 200));
    tlas.update(leaves);
    EXPECT_NE(orderOf(tlas), built);
}

TEST(Layout, OnlyOneBodyAtTheOriginNeedsNoTlas) {
    EXPECT_TRUE(pack::layOut({}).isFlat());
    EXPECT_TRUE(pack::layOut(bodiesAt({alongX(0)})).isFlat());
    EXPECT_FALSE(pack::layOut(bodiesAt({alongX(1)})).isFlat());
}

TEST(Layout, ASquashedBodyIsStoredInWorldSpace) {
    const pack::Layout layout = pack::layOut(bodiesAt({glm::scale(alongX(1), {1, 0, 1})}));
    EXPECT_TRUE(layout.isFlat());
}

TEST(Layout, NoBlasOutgrowsItsLimitAndEachTriangleIsInOne) {
    const scene::World world = bodiesAt({alongX(0)});
    const pack::Layout layout = pack::layOut(world, {.mostTrianglesPerBlas = 25});
    std::vector<uint32_t> next(2);
    for (const pack::Layout::Instance& instance : layout.instances) {
        const pack::Soup soup = pack::packSoup(layout.blases[instance.blas].pieces, {});
        EXPECT_LE(soup.triangles.size(), 25);
        EXPECT_LE(soup.normals.size(), 3 * 25);
        for (const interop::Triangle& triangle : soup.triangles)
            EXPECT_EQ(triangle.primitive,
                      next.at(layout.parts[instance.firstPart + triangle.slot])++);
    }
    EXPECT_EQ(next[0], world.meshes[0]->triangles.size());
    EXPECT_EQ(next[1], 12);
}

}  // namespace
}  // namespace raypool::test
