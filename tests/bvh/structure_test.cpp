#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "bvh/meshes.hpp"
#include "bvh/slots.hpp"
#include "core/bounds.hpp"

namespace raypool::bvh::test {
namespace {

// Walks a whole tree and checks every promise of wide_node.h.
class Audit {
public:
    Audit(const Mesh& mesh, const BuildOptions& options)
        : mesh_(mesh),
          tree_(buildWideTree(mesh, options)),
          keepsWhole_(options.effort == Effort::Quick) {}

    void run() {
        visit(0, 1);
        EXPECT_EQ(nodesSeen_, tree_.nodes.size());
        EXPECT_EQ(depthSeen_, tree_.depth);
        EXPECT_LE(tree_.depth, interop::kMaxTreeDepth);
        EXPECT_TRUE(trianglesSeen_ == tree_.triangles) << "triangles are not in depth-first order";

        std::vector<uint32_t> everyTriangle(mesh_.size());
        std::iota(everyTriangle.begin(), everyTriangle.end(), 0u);
        std::sort(trianglesSeen_.begin(), trianglesSeen_.end());
        if (!keepsWhole_) {
            EXPECT_LE(trianglesSeen_.size(), mesh_.size() + mesh_.size() / 2);
            trianglesSeen_.erase(std::unique(trianglesSeen_.begin(), trianglesSeen_.end()),
                                 trianglesSeen_.end());
        }
        EXPECT_TRUE(trianglesSeen_ == everyTriangle) << "a triangle is lost or repeated";
        for (const uint32_t triangle : everyTriangle) {
            for (const glm::vec3& corner : mesh_[triangle]) {
                ASSERT_TRUE(holdsAt(tree_, triangle, corner)) << triangle;
            }
        }
    }

private:
    Bounds visit(uint32_t index, uint32_t depth) {
        ++nodesSeen_;
        depthSeen_ = std::max(depthSeen_, depth);
        const interop::WideNode& node = tree_.nodes.at(index);
        Bounds all;
        for (const bool inner : {false, true}) {
            for (uint32_t number = 0; number < 8; ++number) {
                const Slot slot = readSlot(tree_, node, number);
                if (slot.inner != inner) continue;
                const uint32_t leafBits = node.contents >> 3 * number & 7;
                EXPECT_EQ(leafBits, inner ? 0 : (1u << slot.triangles.size()) - 1);
                const Bounds held = inner ? visit(slot.child, depth + 1) : visitLeaf(slot);
                if (keepsWhole_ && !held.empty()) expectTightPlanes(node, slot, held);
                all.grow(held);
            }
        }
        if (keepsWhole_) expectFinestGrid(node, all);
        return all;
    }

    Bounds visitLeaf(const Slot& slot) {
        Bounds held;
        for (const uint32_t triangle : slot.triangles) {
            trianglesSeen_.push_back(triangle);
            for (const glm::vec3& corner : mesh_.at(triangle)) held.grow(corner);
        }
        return held;
    }

    static void expectTightPlanes(const interop::WideNode& node, const Slot& slot,
                                  const Bounds& held) {
        const glm::dvec3 lo = glm::dvec3(held.lo) - glm::dvec3(node.origin);
        const glm::dvec3 hi = glm::dvec3(held.hi) - glm::dvec3(node.origin);
        const glm::vec3 step = stepOf(node);
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_LE(slot.lo[axis], lo[axis]);
            EXPECT_GE(slot.hi[axis], hi[axis]);
            EXPECT_GE(slot.lo[axis] + step[axis], lo[axis]);
            EXPECT_LE(slot.hi[axis] - step[axis], hi[axis]);
        }
    }

    static void expectFinestGrid(const interop::WideNode& node, const Bounds& all) {
        for (int axis = 0; axis < 3; ++axis) {
            const float step = stepOf(node)[axis];
            EXPECT_TRUE(std::isnormal(step) && step > 0.0f) << step;
            if (step == std::numeric_limits<float>::min()) continue;
            const uint32_t unit = axis == 2 ? 1 : 1u << 16;
            const auto finer = std::bit_cast<float>(std::bit_cast<uint32_t>(step) - unit);
            EXPECT_LE(255.0 * finer, double{all.hi[axis]} - all.lo[axis]);
        }
    }

    const Mesh& mesh_;
    WideTree tree_;
    bool keepsWhole_;
    std::vector<uint32_t> trianglesSeen_;
    size_t nodesSeen_ = 0;
    uint32_t depthSeen_ = 0;
};

void audit(const Mesh& mesh, float triangleCost = BuildOptions{}.triangleCost) {
    Audit(mesh, {triangleCost, Effort::Quick}).run();
    Audit(mesh, {triangleCost, Effort::Thorough}).run();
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
        EXPECT_EQ(buildWideTree(mesh, {.effort = effort}).depth, interop::kMaxTreeDepth)
            << "too easy to test the cap";
    }
}

// From an origin of -1e-30, plane 255 of a grid with step 1 falls short of 255.
TEST(Structure, PlanesEncloseWhereDoublesWouldRound) {
    const Mesh mesh{{glm::vec3(-1e-30f), glm::vec3(255.0f), glm::vec3(1.0f)}};
    const glm::vec3 step = stepOf(buildWideTree(mesh).nodes[0]);
    for (int axis = 0; axis < 3; ++axis) EXPECT_GT(step[axis], 1.0f);
}

TEST(Structure, IsTheSameOnAnyNumberOfThreads) {
    const Mesh mesh = sticksInSoup(24000);
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        const auto buildOn = [&](int threads) {
            return tbb::task_arena(threads).execute(
                [&] { return buildWideTree(mesh, {.effort = effort}); });
        };
        const WideTree one = buildOn(1);
        const WideTree many = buildOn(5);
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
    const WideTree tree = buildWideTree(mesh);
    ASSERT_EQ(tree.nodes.size(), 9);
    for (uint32_t octant = 0; octant < 8; ++octant) {
        const interop::WideNode& child = tree.nodes[readSlot(tree, tree.nodes[0], octant).child];
        EXPECT_EQ(tree.triangles[child.firstTriangle] / kClusterSize, octant);
    }
}

}  // namespace
}  // namespace raypool::bvh::test
