#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>

#include "bvh/audit.hpp"
#include "bvh/clip.hpp"
#include "bvh/reinsertion.hpp"
#include "bvh/spatial_bvh.hpp"

namespace raypool::bvh::test {
namespace {

// The shaders' triangle test, with their rounding.
bool passesEdges(const Corners& corners, const glm::vec3& origin, const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const bool alongX = size.x >= std::max(size.y, size.z);
    const bool alongY = !alongX && size.y >= size.z;
    std::array<glm::vec2, 3> seen;
    for (int k = 0; k < 3; ++k) {
        const glm::vec3 p = corners[k] - origin;
        const auto moment = [&](int i, int j) {
            return std::fma(p[i], direction[j], -(p[j] * direction[i]));
        };
        seen[k] = {alongX ? moment(0, 1) : moment(1, 2), alongY ? moment(0, 1) : moment(2, 0)};
    }
    const auto edge = [&](int i, int j) { return seen[i].x * seen[j].y - seen[i].y * seen[j].x; };
    const auto [least, most] = std::minmax({edge(1, 2), edge(2, 0), edge(0, 1)});
    return (least >= 0.0f) != (most <= 0.0f);
}

bool enters(const Bounds& box, const glm::dvec3& origin, const glm::dvec3& direction) {
    const glm::dvec3 toLo = (glm::dvec3(box.lo) - origin) / direction;
    const glm::dvec3 toHi = (glm::dvec3(box.hi) - origin) / direction;
    const glm::dvec3 near = glm::min(toLo, toHi);
    const glm::dvec3 far = glm::max(toLo, toHi);
    return std::max({near.x, near.y, near.z}) <= std::min({far.x, far.y, far.z});
}

TEST(SpatialSplits, PiecesCoverTheirTrianglesAtAnyScaleAndPlace) {
    constexpr int kSteps = 16;  // a power of two, so that the points are exact
    for (const auto& [scale, shift] : {std::pair(1.0f, 0.0f), std::pair(1e-30f, 0.0f),
                                       std::pair(1e38f, 0.0f), std::pair(0.05f, 10000.0f)}) {
        const Mesh mesh = sticksInSoup(400, scale, shift);
        const WideBvh tree = buildWideBvh(mesh);
        ASSERT_GT(tree.triangles.size(), mesh.size() * 11 / 10) << "too few cuts to test";
        for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
            const glm::dmat3 corners(mesh[triangle][0], mesh[triangle][1], mesh[triangle][2]);
            for (int u = 0; u <= kSteps; ++u) {
                for (int v = 0; u + v <= kSteps; ++v) {
                    const glm::dvec3 weights = glm::dvec3(u, v, kSteps - u - v) / double{kSteps};
                    ASSERT_TRUE(holdsAt(tree, triangle, corners * weights)) << scale;
                }
            }
        }
    }
}

// Rounding lets a ray hit a huge triangle from well outside it, as small nodes measure things.
TEST(SpatialSplits, MarginAdmitsEveryRayThatTheTriangleTestAccepts) {
    const Corners huge{glm::vec3(-3000, -2000, 0), {3000, 2000, 0}, {-2000, 3000, 0}};
    std::array<Bounds, 3> slices;
    slice(huge, {{-3000, -2000, 0}, {3000, 3000, 0}}, 0, std::array{0.0f, 0.01f}, slices);
    // The triangle's long edge passes through this box's corner, at the origin.
    const Bounds& piece = slices[1];
    const Bounds padded = withMargin(piece, huge);

    std::mt19937 random(1);
    size_t savedByMargin = 0;
    for (int i = 0; i < 20000; ++i) {
        const glm::vec3 direction = glm::vec3(0, 0, 1) + 0.8f * pointInCube(random);
        const glm::vec3 aim =
            glm::vec3(1e-4f, 0, 0) + glm::vec3(5e-5f, 1e-3f, 0) * pointInCube(random);
        const glm::vec3 origin = aim - 0.1f * direction;
        if (!passesEdges(huge, origin, direction)) continue;
        ASSERT_TRUE(enters(padded, origin, direction)) << i;
        savedByMargin += enters(piece, origin, direction) ? 0 : 1;
    }
    EXPECT_GT(savedByMargin, 0) << "too easy to test the margin";
}

TEST(SpatialSplits, BoxesStayWhole) {
    Mesh mesh = sticksInSoup(1000);
    for (size_t i = 0; i < mesh.size(); i += 3) {
        const glm::vec3 hi = glm::max(mesh[i][0], mesh[i][1]);
        mesh[i] = {glm::min(mesh[i][0], mesh[i][1]), hi, hi};
    }
    const WideBvh tree = buildWideBvh(mesh);
    ASSERT_GT(tree.triangles.size(), mesh.size()) << "too few cuts to test";
    for (uint32_t box = 0; box < mesh.size(); box += 3) {
        ASSERT_EQ(std::ranges::count(tree.triangles, box), 1);
        for (int k = 0; k < 8; ++k) {
            const glm::vec3 corner(mesh[box][k & 1].x, mesh[box][k >> 1 & 1].y,
                                   mesh[box][k >> 2].z);
            ASSERT_TRUE(holdsAt(tree, box, corner));
        }
    }
}

TEST(SpatialSplits, MakeSticksCheaperToTrace) {
    const Mesh mesh = sticksInSoup(4000);
    EXPECT_LT(Audit(mesh, buildWideBvh(mesh)).cost,
              0.8 * Audit(mesh, buildWideBvh(mesh, {.effort = Effort::Quick})).cost);
}

// A balanced tree over boxes on a line, in an order that parts every box from its neighbours.
LinkedBvh shuffledBvh(uint32_t height) {
    const uint32_t leaves = 1u << height;
    LinkedBvh tree{std::vector<LinkedNode>(2 * leaves - 1)};
    for (uint32_t i = 0; i < leaves; ++i) {
        const glm::vec3 corner(i * 37 % leaves, 0, 0);
        tree.nodes[leaves - 1 + i] = {.bounds = {corner, corner + 1.0f}, .children = {i}};
    }
    for (uint32_t node = leaves - 1; node-- > 0;) tree.join(node, 2 * node + 1, 2 * node + 2);
    return tree;
}

double areaOf(const LinkedBvh& tree) {
    double area = 0.0;
    for (const LinkedNode& node : tree.nodes) area += halfArea(node.bounds);
    return area;
}

TEST(Reinsertion, MendsABadBvhWithinTheHeightAllowed) {
    LinkedBvh free = shuffledBvh(8);
    LinkedBvh capped = free;
    const double before = areaOf(free);
    reinsertSubtrees(free, 96);
    reinsertSubtrees(capped, 8);
    EXPECT_LT(areaOf(free), 0.5 * before);
    EXPECT_GT(free.nodes[free.root].height, 8) << "too easy to test the cap";
    EXPECT_LE(capped.nodes[capped.root].height, 8);
    EXPECT_EQ(flatten(free).items.size(), 256);
    EXPECT_EQ(flatten(capped).items.size(), 256);
}

// For triangles whose corners are anywhere in a cube, so that every node invites a cut.
std::pair<double, double> stepsToCutAndToMove(uint32_t count) {
    std::mt19937 random(count);
    Mesh mesh(count);
    std::vector<Item> items(count);
    for (uint32_t i = 0; i < count; ++i) {
        items[i].index = i;
        for (glm::vec3& corner : mesh[i]) items[i].bounds.grow(corner = pointInCube(random));
    }
    LinkedBvh tree = buildSpatialBvh(mesh, items, 96);
    const uint64_t toCut = tree.searchSteps;
    reinsertSubtrees(tree, 96);
    return {toCut, tree.searchSteps - toCut};
}

TEST(Effort, SearchesGrowNoFasterThanOverlappingTriangles) {
    const auto [fewCuts, fewMoves] = stepsToCutAndToMove(3000);
    const auto [manyCuts, manyMoves] = stepsToCutAndToMove(30000);
    EXPECT_GT(fewCuts, 90 * 3000) << "too easy to test the allowance";
    // The last search on each way down may overdraw the allowance, by a tenth at most.
    EXPECT_LT(manyCuts, 1.1 * 96 * 30000);
    EXPECT_LT(manyMoves, 10 * fewMoves);
    EXPECT_LT(manyMoves, 100 * 30000);
}

TEST(Effort, FollowsTheWorkAskedFor) {
    constexpr uint64_t kTriangles = 1'000'000;
    constexpr uint64_t kPixels = 1920 * 1080;
    EXPECT_EQ(effortFor(kTriangles, 4 * kPixels, false), Effort::Quick);
    EXPECT_EQ(effortFor(kTriangles, 1024 * kPixels, false), Effort::Thorough);
    EXPECT_EQ(effortFor(kTriangles, 4 * kPixels, true), Effort::Thorough);
    EXPECT_EQ(effortFor(kTriangles, 64 * 64, true), Effort::Quick);
    EXPECT_EQ(effortFor(kTriangles, 0, false), Effort::Thorough);
}

}  // namespace
}  // namespace raypool::bvh::test
