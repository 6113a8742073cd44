#include <gtest/gtest.h>

#include "bvh/audit.hpp"
#include "bvh/binary_bvh.hpp"
#include "device_bvh/builder.hpp"
#include "interop/geometry.h"
#include "pool/shared_queue.hpp"

namespace raypool::device_bvh {
namespace {

using bvh::test::Audit;
using bvh::test::Mesh;
using bvh::test::Slot;
using bvh::test::soup;
using bvh::test::triangleAt;

Builder& sharedBuilder() {
    static auto* const builder = new Builder(test::sharedQueue());
    return *builder;
}

// Also checks that each triangle moved whole, and its vertices with it.
bvh::WideBvh buildOnDevice(const Mesh& mesh, Builder& builder = sharedBuilder()) {
    gpu::Queue& queue = test::sharedQueue();
    Job job{.count = static_cast<uint32_t>(mesh.size())};
    std::vector<interop::Triangle> triangles;
    std::vector<glm::uvec4> vertices;
    for (uint32_t i = 0; i < job.count; ++i) {
        triangles.push_back({mesh[i][0], i, mesh[i][1], i + 1, mesh[i][2], static_cast<float>(i)});
        vertices.emplace_back(i, 2 * i, 3 * i, 4 * i);
        for (const glm::vec3& corner : mesh[i]) job.bounds.grow(corner);
    }
    const gpu::Buffer loose = queue.upload(triangles, "triangles");
    const gpu::Buffer looseVertices = queue.upload(vertices, "vertices");
    job.triangles = loose.address();
    job.vertices = looseVertices.address();
    const Arrays built = builder.build(job);

    bvh::WideBvh tree{.nodes = queue.download<interop::WideNode>(built.nodes)};
    const auto movedVertices = queue.download<glm::uvec4>(built.vertices);
    uint32_t torn = 0;
    for (const interop::Triangle& moved : queue.download<interop::Triangle>(built.triangles)) {
        torn += bvh::Corners{moved.a, moved.b, moved.c} != mesh.at(moved.primitive) ||
                moved.slot != moved.primitive + 1 ||
                moved.slack != static_cast<float>(moved.primitive) ||
                movedVertices.at(tree.triangles.size()) != vertices[moved.primitive];
        tree.triangles.push_back(moved.primitive);
    }
    EXPECT_EQ(torn, 0);
    return tree;
}

Audit audit(const Mesh& mesh) {
    const Audit found(mesh, buildOnDevice(mesh));
    found.expectWholeTriangles(1.001);
    return found;
}

TEST(AnyLanes, StructureHoldsForSmallCounts) {
    for (const uint32_t count : {0, 1, 2, 3, 4, 5, 8, 9, 25, 127, 128, 129, 1025, 3001}) {
        SCOPED_TRACE(count);
        audit(soup(count));
    }
}

// The first round has two groups of tiles.
TEST(DeviceBvh, IsNearlyAsGoodAsTheHosts) {
    const Mesh mesh = soup(40001);
    const Audit host(mesh, bvh::buildWideBvh(mesh, {.effort = bvh::Effort::Quick}));
    EXPECT_LT(audit(mesh).cost, 1.15 * host.cost);
}

TEST(DeviceBvh, ResolvesAModelOnAWideFloor) {
    Mesh mesh = soup(2000);
    const double alone = audit(mesh).cost;
    mesh.push_back(triangleAt(glm::vec3(1e4f), 1e-3f));
    const Audit placed = audit(mesh);
    // The root's coarse grid gives the model a box of one step, 1/255 of the scene, on each side.
    EXPECT_LT(placed.cost, 1.1 * alone + 9 * bvh::halfArea({glm::vec3(0), glm::vec3(1e4 / 250)}));
}

TEST(DeviceBvh, HoldsAtAnyScaleAndPlace) {
    for (const float scale : {1e-42f, 1e-37f, 1e-20f, 1e9f, 1e29f}) {
        SCOPED_TRACE(scale);
        audit(soup(500, scale));
    }
    audit(soup(500, 0.01f, 10000.0f));
    audit(bvh::test::tiledCube(8));
    // From an origin of -1e-30, plane 255 of a grid with step 1 falls short of 255.
    audit({{glm::vec3(-1e-30f), glm::vec3(255.0f), glm::vec3(1.0f)}});
}

TEST(DeviceBvh, CoincidentTrianglesMakeAShallowBvh) {
    for (const float size : {0.0f, 1.0f}) {
        EXPECT_LE(audit(Mesh(5000, triangleAt({1, 2, 3}, size))).depth, 6);
    }
}

// Each shell only ever merges with all that it surrounds, which makes the binary tree a chain.
TEST(DeviceBvh, DepthIsCappedForNestedShells) {
    Mesh mesh;
    for (int shell = 0; shell < 90; ++shell) {
        const float size = std::pow(1.5f, static_cast<float>(shell));
        mesh.insert(mesh.end(), 64, {glm::vec3(-size), glm::vec3(size), {size, -size, 0}});
    }
    EXPECT_EQ(audit(mesh).depth, interop::kMaxBvhDepth) << "too easy to test the cap";
}

// Each triangle prefers the one before it, so a round merges only a pair or two.
TEST(DeviceBvh, FinishesWhenGapsKeepGrowing) {
    Mesh mesh;
    for (int i = 0; i < 1200; ++i) {
        const float place = std::pow(1.01f, static_cast<float>(i));
        mesh.push_back(triangleAt({place, 0, 0}, 0.01f * place));
    }
    audit(mesh);
}

TEST(DeviceBvh, IsTheSameInShortSubmits) {
    const Mesh mesh = soup(1000);
    Builder piecemeal(test::sharedQueue(), 3);
    const bvh::WideBvh tree = buildOnDevice(mesh, piecemeal);
    EXPECT_TRUE(tree.triangles == buildOnDevice(mesh).triangles);
    Audit(mesh, tree).expectWholeTriangles(1.001);
}

TEST(DeviceBvh, ClustersAtACubesCornersTakeTheirOctants) {
    constexpr uint32_t kClusterSize = 8;
    Mesh mesh;
    for (uint32_t octant = 0; octant < 8; ++octant) {
        const glm::vec3 corner(octant & 1, octant >> 1 & 1, octant >> 2);
        mesh.insert(mesh.end(), kClusterSize, triangleAt(corner, 0.1f));
    }
    const bvh::WideBvh tree = buildOnDevice(mesh);
    ASSERT_EQ(tree.nodes.size(), 9);
    for (uint32_t octant = 0; octant < 8; ++octant) {
        const Slot slot = bvh::test::readSlot(tree, tree.nodes[0], octant);
        EXPECT_EQ(tree.triangles[tree.nodes[slot.child].firstTriangle] / kClusterSize, octant);
    }
}

}  // namespace
}  // namespace raypool::device_bvh
