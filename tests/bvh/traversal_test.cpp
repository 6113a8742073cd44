#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "bvh/meshes.hpp"
#include "bvh/slots.hpp"

namespace raypool::bvh::test {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

// A distance and a triangle. Of equal distances, the lower triangle wins.
using Hit = std::pair<double, uint32_t>;
constexpr Hit kMiss{kFar, 0};

// Edges belong to the triangle. With small whole coordinates the signs here are exact.
Hit intersect(const Ray& ray, const Mesh& mesh, uint32_t triangle) {
    const glm::dvec3 a = glm::dvec3(mesh[triangle][0]) - ray.origin;
    const glm::dvec3 b = glm::dvec3(mesh[triangle][1]) - ray.origin;
    const glm::dvec3 c = glm::dvec3(mesh[triangle][2]) - ray.origin;
    const double u = glm::dot(ray.direction, glm::cross(b, c));
    const double v = glm::dot(ray.direction, glm::cross(c, a));
    const double w = glm::dot(ray.direction, glm::cross(a, b));
    if (std::min({u, v, w}) < 0.0 && std::max({u, v, w}) > 0.0) return kMiss;
    const double distance = glm::dot(a, glm::cross(b, c)) / (u + v + w);
    return distance > 0.0 && distance < kFar ? Hit{distance, triangle} : kMiss;
}

bool entersBox(const Ray& ray, const glm::dvec3& lo, const glm::dvec3& hi, double limit) {
    double entry = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        const double toLo = lo[axis] - ray.origin[axis];
        const double toHi = hi[axis] - ray.origin[axis];
        const double speed = ray.direction[axis];
        if (speed == 0.0) {
            if (toLo > 0.0 || toHi < 0.0) return false;
            continue;
        }
        entry = std::max(entry, std::min(toLo / speed, toHi / speed));
        limit = std::min(limit, std::max(toLo / speed, toHi / speed));
    }
    return entry <= limit;
}

// Walks the tree in the shader's order: leaves first, then inner slots by the ray's signs.
class Tracer {
public:
    explicit Tracer(Mesh mesh) : mesh_(std::move(mesh)), bvh_(buildWideBvh(mesh_)) {}

    Hit trace(const Ray& ray) {
        Hit nearest = kMiss;
        visit(bvh_.nodes[0], ray, nearest);
        return nearest;
    }

    Hit bruteForce(const Ray& ray) const {
        Hit nearest = kMiss;
        for (uint32_t i = 0; i < mesh_.size(); ++i) {
            nearest = std::min(nearest, intersect(ray, mesh_, i));
        }
        return nearest;
    }

    size_t triangleTests() const { return triangleTests_; }

private:
    void visit(const interop::WideNode& node, const Ray& ray, Hit& nearest) {
        const Ray local{ray.origin - glm::dvec3(node.origin), ray.direction};
        uint32_t nearSlot = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (std::signbit(ray.direction[axis])) nearSlot |= 1u << axis;
        }
        for (const bool inner : {false, true}) {
            for (uint32_t rank = 0; rank < 8; ++rank) {
                const Slot slot = readSlot(bvh_, node, rank ^ nearSlot);
                if (slot.inner != inner) continue;
                if (!entersBox(local, slot.lo, slot.hi, nearest.first)) continue;
                if (inner) visit(bvh_.nodes[slot.child], ray, nearest);
                for (const uint32_t triangle : slot.triangles) {
                    ++triangleTests_;
                    nearest = std::min(nearest, intersect(ray, mesh_, triangle));
                }
            }
        }
    }

    Mesh mesh_;
    WideBvh bvh_;
    size_t triangleTests_ = 0;
};

TEST(Traversal, MatchesBruteForceAndSkipsNearlyAllTriangles) {
    constexpr size_t kRays = 1000;
    constexpr uint32_t kTriangles = 3000;
    Tracer tracer(soup(kTriangles));
    std::mt19937 random(1);
    size_t hits = 0;
    for (size_t i = 0; i < kRays; ++i) {
        const Ray ray{pointInCube(random), pointInCube(random)};
        const Hit hit = tracer.trace(ray);
        ASSERT_EQ(hit, tracer.bruteForce(ray));
        hits += hit != kMiss ? 1 : 0;
    }
    EXPECT_GT(hits, kRays / 4);
    EXPECT_LT(tracer.triangleTests(), kRays * kTriangles / 100);
}

constexpr Ray kDownOnUnitTriangle{{0.25, 0.25, 1.25}, {0.0, 0.0, -1.0}};

TEST(Traversal, HandlesNoneOneAndTwoTriangles) {
    const Corners near = triangleAt({0, 0, 0}, 1.0f);
    const Corners far = triangleAt({0, 0, -1}, 1.0f);
    EXPECT_EQ(Tracer({}).trace(kDownOnUnitTriangle), kMiss);
    EXPECT_EQ(Tracer({far}).trace(kDownOnUnitTriangle), Hit(2.0, 0));
    EXPECT_EQ(Tracer({far, near}).trace(kDownOnUnitTriangle), Hit(1.0, 1));
}

TEST(Traversal, FindsARealTriangleAmongCoincidentPoints) {
    Mesh mesh(100, triangleAt({0.25f, 0.25f, 0.5f}, 0.0f));
    mesh.push_back(triangleAt({0, 0, 0}, 1.0f));
    EXPECT_EQ(Tracer(mesh).trace(kDownOnUnitTriangle), Hit(1.0, 100));
}

// Whole coordinates put the rays within the faces of boxes, and half ones between them.
TEST(Traversal, AxisRaysMatchBruteForceWithEitherZero) {
    Tracer tracer(tiledCube(3));
    for (int way = 0; way < 24; ++way) {
        const int axis = way / 8;
        const int across = (axis + 1) % 3;
        const int up = (axis + 2) % 3;
        Ray ray{};
        ray.direction[axis] = (way & 1) != 0 ? -1.0 : 1.0;
        ray.direction[across] = (way & 2) != 0 ? -0.0 : 0.0;
        ray.direction[up] = (way & 4) != 0 ? -0.0 : 0.0;
        for (int u = -7; u <= 7; ++u) {
            for (int v = -7; v <= 7; ++v) {
                ray.origin[across] = 0.5 * u;
                ray.origin[up] = 0.5 * v;
                ASSERT_EQ(tracer.trace(ray), tracer.bruteForce(ray));
            }
        }
    }
}

TEST(Traversal, NoRayLeavesAClosedMeshAtAnEdgeOrCorner) {
    const Mesh mesh = tiledCube(6);
    Tracer tracer(mesh);
    const glm::dvec3 inside(1.0, -2.0, 0.5);
    for (const Corners& corners : mesh) {
        for (int k = 0; k < 3; ++k) {
            for (const glm::vec3& aim : {corners[k], 0.5f * (corners[k] + corners[(k + 1) % 3])}) {
                ASSERT_EQ(tracer.trace({inside, glm::dvec3(aim) - inside}).first, 1.0);
            }
        }
    }
}

}  // namespace
}  // namespace raypool::bvh::test
