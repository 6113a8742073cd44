#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>
#include <random>
#include <set>

#include "core/workers.hpp"
#include "reference/embree.hpp"
#include "reference/lazy_accelerator.hpp"
#include "reference/random.hpp"
#include "support/worlds.hpp"

namespace raypool::reference {
namespace {

// Each an instance and a triangle's index.
using Proposals = std::vector<std::pair<uint32_t, uint32_t>>;

Proposals proposalsOn(const Accelerator& accelerator, const Ray& ray, bool accepts) {
    Proposals proposals;
    accelerator.propose(ray, 0, kInfinity, [&](double, uint32_t instance, uint32_t index) {
        proposals.emplace_back(instance, index);
        return accepts;
    });
    return proposals;
}

// Far from the origin, it has a mesh in good order, a shuffled one, and instances of a third that
// are turned, mirrored, flattened and shrunk to a point.
scene::World assortedWorld() {
    const glm::dmat4 far = glm::translate(glm::dmat4(1), {5e6, 0, 0});
    scene::World world;
    test::add(world, test::sphere({0, 0, 0}, 1, 64, 32), {}, far);
    scene::Mesh shuffled = test::sphere({0.5, 0, 0}, 1, 64, 32);
    std::ranges::shuffle(shuffled.triangles, std::mt19937(shuffled.triangles.size()));
    test::add(world, shuffled, {}, glm::rotate(far, 1.0, {1, 2, 3}));
    test::add(world, {}, {});
    test::add(world, test::sphere({0, 0.5, 0}, 0.7f), {}, far);
    for (const glm::dvec3 scale : {glm::dvec3(2, 1, 0.5), {-1, 1, 1}, {2, 2, 0}, {0, 0, 0}}) {
        world.instances.push_back(world.instances[3]);
        world.instances.back().worldFromObject =
            glm::scale(glm::rotate(far, 2.0, {3, 1, 2}), scale);
    }
    return world;
}

std::vector<Ray> raysAbout(const glm::dvec3& centre, size_t count) {
    Random random(1);
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        ray.origin = centre + onSphere(2 * random.uniform() - 1, random.uniform()) / 2.0;
        ray.direction = onSphere(2 * random.uniform() - 1, random.uniform());
    }
    return rays;
}

TEST(LazyAccelerator, FindsTheTrianglesThatEmbreeDoes) {
    const scene::World world = assortedWorld();
    const Geometry geometry(world);
    const auto lazy = buildLazily(geometry);
    const auto embree = buildWithEmbree(geometry);
    std::set<uint32_t> instancesMet;
    for (const Ray& ray : raysAbout(glm::dvec3(5e6, 0, 0) - geometry.anchor, 500)) {
        Proposals found = proposalsOn(*lazy, ray, false);
        Proposals expected = proposalsOn(*embree, ray, false);
        std::ranges::sort(found);
        std::ranges::sort(expected);
        ASSERT_EQ(found, expected);
        for (const auto& proposal : found) instancesMet.insert(proposal.first);
        // What it accepts last is the nearest, but the flattened sphere has two of those.
        if (!found.empty() && proposalsOn(*embree, ray, true).back().first != 6) {
            ASSERT_EQ(proposalsOn(*lazy, ray, true).back(), proposalsOn(*embree, ray, true).back());
        }
    }
    EXPECT_EQ(instancesMet, (std::set<uint32_t>{0, 1, 3, 4, 5, 6}));
}

TEST(LazyAccelerator, ProposesTheSameWhicheverRaysAndThreadsSplitIt) {
    const scene::World world = assortedWorld();
    const Geometry geometry(world);
    const std::vector<Ray> rays = raysAbout(glm::dvec3(5e6, 0, 0) - geometry.anchor, 2000);
    const auto shared = buildLazily(geometry);
    std::vector<Proposals> found(rays.size());
    forEachInParallel(rays.size(),
                      [&](size_t i) { found[i] = proposalsOn(*shared, rays[i], true); });
    const auto alone = buildLazily(geometry);
    for (size_t i = rays.size(); i-- > 0;) ASSERT_EQ(proposalsOn(*alone, rays[i], true), found[i]);
}

TEST(LazyAccelerator, LetsNoRayOutThroughACornerOrAnEdge) {
    scene::World world;
    const scene::Mesh box = test::box({-1, -1, -1}, {1, 1, 1});
    test::add(world, box, {});
    const Geometry geometry(world);
    const auto lazy = buildLazily(geometry);
    for (const glm::dvec3 a : box.positions) {
        for (const glm::dvec3 b : box.positions) {
            const Ray ray{glm::dvec3(0), normalizeOr(a + b, {0, 0, 1})};
            EXPECT_FALSE(proposalsOn(*lazy, ray, true).empty());
        }
    }
}

}  // namespace
}  // namespace raypool::reference
