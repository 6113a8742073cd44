#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "bvh/audit.hpp"

namespace raypool::bvh::test {
namespace {

void audit(const Mesh& mesh, float triangleCost = BuildOptions{}.triangleCost) {
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        const WideBvh tree = buildWideBvh(mesh, {triangleCost, effort});
        const Audit found(mesh, tree);
        EXPECT_EQ(found.depth, tree.depth);
        EXPECT_LE(tree.triangles.size(), mesh.size() + mesh.size() / 2);
        if (effort == Effort::Quick) {
            found.expectWholeTriangles(1);
            EXPECT_EQ(found.coarseGrids, 0);
        }
        for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
            for (const glm::vec3& corner : mesh[triangle]) {
                ASSERT_TRUE(holdsAt(tree, triangle, corner)) << triangle;
            }
        }
    }
}

TEST(Structure, HoldsForEverySmallCount) {
    for (uint32_t count = 0; count <= 70; ++count) {
        SCOPED_TRACE(count);
        audit(soup(count));
    }
}

TEST(Structure, HoldsAtAnyScaleAndPlace) {
    for (const float scale : {1e-42f, 1e-20f, 1e-3f, 1.0f, 1e9f, 2e38f}) {
        SCOPED_TRACE(scale);
        audit(soup(2000, scale));
    }
    audit(soup(2000, 0.01f, 10000.0f));
}

TEST(Structure, HoldsForAnyTriangleCost) {
    for (const float cost : {0.0f, 0.1f, 100.0f}) audit(soup(2000), cost);
}

TEST(Structure, HoldsForFlatBoxes) {
    audit(tiledCube(8));
}

TEST(Structure, HoldsForCoincidentTriangles) {
    for (const float size : {0.0f, 1.0f}) audit(Mesh(1000, triangleAt({1, 2, 3}, size)));
}

TEST(Structure, HoldsForLongSlivers) {
    Mesh mesh = soup(2000, 1.0f);
    for (Corners& corners : mesh) corners = {corners[0], -corners[0], 1e-4f - corners[0]};
    audit(mesh);
}

TEST(Structure, HoldsForPointsOnALine) {
    Mesh mesh;
    for (int i = 0; i < 20000; ++i) mesh.push_back(triangleAt(glm::vec3(i, 0, 0), 0.0f));
    audit(mesh);
}

TEST(Structure, DepthIsCappedForExponentialSpacing) {
    const Mesh mesh = exponentialClusters();
    audit(mesh);
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        EXPECT_EQ(buildWideBvh(mesh, {.effort = effort}).depth, interop::kMaxBvhDepth)
            << "too easy to test the cap";
    }
}

// From an origin of -1e-30, plane 255 of a grid with step 1 falls short of 255.
TEST(Structure, PlanesEncloseWhereDoublesWouldRound) {
    const Mesh mesh{{glm::vec3(-1e-30f), glm::vec3(255.0f), glm::vec3(1.0f)}};
    const glm::vec3 step = stepOf(buildWideBvh(mesh).nodes[0]);
    for (int axis = 0; axis < 3; ++axis) EXPECT_GT(step[axis], 1.0f);
}

TEST(Structure, IsTheSameOnAnyNumberOfThreads) {
    const Mesh mesh = sticksInSoup(24000);
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        const auto buildOn = [&](int threads) {
            return tbb::task_arena(threads).execute(
                [&] { return buildWideBvh(mesh, {.effort = effort}); });
        };
        const WideBvh one = buildOn(1);
        const WideBvh many = buildOn(5);
        EXPECT_TRUE(one.triangles == many.triangles);
        ASSERT_EQ(one.nodes.size(), many.nodes.size());
        EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(one.nodes)),
                                       std::as_bytes(std::span(many.nodes))));
    }
}

TEST(Structure, ClustersAtACubesCornersTakeTheirOctants) {
    constexpr uint32_t kClusterSize = 8;
    Mesh mesh;
    for (uint32_t octant = 0; octant < 8; ++octant) {
        const glm::vec3 corner(octant & 1, octant >> 1 & 1, octant >> 2);
        for (const Corners& small : soup(kClusterSize, 0.1f)) {
            mesh.push_back({small[0] + corner, small[1] + corner, small[2] + corner});
        }
    }
    const WideBvh tree = buildWideBvh(mesh);
    ASSERT_EQ(tree.nodes.size(), 9);
    for (uint32_t octant = 0; octant < 8; ++octant) {
        const interop::WideNode& child = tree.nodes[readSlot(tree, tree.nodes[0], octant).child];
        EXPECT_EQ(tree.triangles[child.firstTriangle] / kClusterSize, octant);
    }
}

}  // namespace
}  // namespace raypool::bvh::test
