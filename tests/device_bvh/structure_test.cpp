#include <gtest/gtest.h>

#include <glm/mat3x3.hpp>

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
bvh::WideBvh buildOnDevice(const Mesh& mesh, bool cutsTriangles = false,
                           Builder& builder = sharedBuilder()) {
    gpu::Queue& queue = test::sharedQueue();
    Job job{.cutsTriangles = cutsTriangles};
    std::vector<interop::Triangle> triangles;
    std::vector<glm::uvec4> vertices;
    for (uint32_t i = 0; i < mesh.size(); ++i) {
        triangles.push_back({mesh[i][0], i, mesh[i][1], i + 1, mesh[i][2], static_cast<float>(i)});
        vertices.emplace_back(i, 2 * i, 3 * i, 4 * i);
        for (const glm::vec3& corner : mesh[i]) job.bounds.grow(corner);
    }
    job.triangles = triangles;
    job.vertices = vertices;
    const Arrays built = builder.build(job).value();

    bvh::WideBvh tree{.nodes = queue.download<interop::WideNode>(built.nodes)};
    tree.nodes.resize(built.nodeCount);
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
TEST(DeviceBvh, IsBetterThanTheHostsQuickOne) {
    const Mesh mesh = soup(40001);
    const Audit host(mesh, bvh::buildWideBvh(mesh, {.effort = bvh::Effort::Quick}));
    EXPECT_LT(audit(mesh).cost, 0.95 * host.cost);
}

TEST(AnyLanes, PiecesCoverTheirTrianglesAtAnyScaleAndPlace) {
    constexpr int kSteps = 8;  // a power of two, so that the points are exact
    for (const auto& [scale, shift] : {std::pair(1.0f, 0.0f), std::pair(1e-16f, 0.0f),
                                       std::pair(1e29f, 0.0f), std::pair(0.05f, 10000.0f)}) {
        SCOPED_TRACE(scale);
        Mesh mesh = bvh::test::sticksInSoup(20, scale, shift);
        for (const bvh::Corners& speck : soup(400, scale / 100, shift)) mesh.push_back(speck);
        const bvh::WideBvh tree = buildOnDevice(mesh, true);
        ASSERT_GT(tree.triangles.size(), mesh.size() * 21 / 20) << "too few cuts to test";
        ASSERT_LE(tree.triangles.size(), mesh.size() * 9 / 8);
        for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
            const glm::dmat3 corners(mesh[triangle][0], mesh[triangle][1], mesh[triangle][2]);
            for (int u = 0; u <= kSteps; ++u) {
                for (int v = 0; u + v <= kSteps; ++v) {
                    const glm::dvec3 weights = glm::dvec3(u, v, kSteps - u - v) / double{kSteps};
                    ASSERT_TRUE(bvh::test::holdsAt(tree, triangle, corners * weights));
                }
            }
        }
    }
}

// Each stick gets a dozen pieces, whose boxes have about a twelfth of the area of its own.
TEST(DeviceBvh, CutsMakeSticksCheaperToTrace) {
    Mesh mesh = soup(400, 0.01f);
    for (const glm::vec3 end : {glm::vec3(1, 1, 1), {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}})
        mesh.push_back({-end, end, end + glm::vec3(0.01f, 0, 0)});
    EXPECT_LT(Audit(mesh, buildOnDevice(mesh, true)).cost, 0.6 * audit(mesh).cost);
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
    const Mesh mesh = bvh::test::sticksInSoup(1000);
    Builder piecemeal(test::sharedQueue(), 3);
    const bvh::WideBvh tree = buildOnDevice(mesh, true, piecemeal);
    EXPECT_TRUE(tree.triangles == buildOnDevice(mesh, true).triangles);
    EXPECT_GT(Audit(mesh, tree).depth, 2);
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
