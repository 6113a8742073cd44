#include <gtest/gtest.h>

#include <glm/common.hpp>

#include "reference/camera_rays.hpp"
#include "reference/distribution.hpp"
#include "reference/embree.hpp"
#include "reference/emitters.hpp"
#include "reference/environment_light.hpp"
#include "reference/intersector.hpp"
#include "support/chi_square.hpp"
#include "support/worlds.hpp"

namespace raypool::reference {
namespace {

using test::kSignificance;

constexpr uint32_t kDraws = 200'000;

// Whether `draw` follows `weight` over the square of side 2 * `reach`, and stays within it.
double squarePValue(double reach, const std::function<glm::dvec2()>& draw,
                    const std::function<double(const glm::dvec2&)>& weight) {
    constexpr uint32_t kCells = 16;
    constexpr uint32_t kProbes = 1024;
    const auto cellOf = [&](const glm::dvec2& p) {
        const glm::uvec2 cell = (p / reach + 1.0) / 2.0 * double{kCells};
        return largest(glm::dvec3(glm::abs(p), 0)) <= reach ? cell.y * kCells + cell.x : ~0u;
    };
    std::vector<double> weights(kCells * kCells);
    for (uint32_t i = 0; i < kProbes * kProbes; ++i) {
        const glm::dvec2 unit = (glm::dvec2(i % kProbes, i / kProbes) + 0.5) / double{kProbes};
        const glm::dvec2 p = reach * (2.0 * unit - 1.0);
        weights[cellOf(p)] += weight(p);
    }
    std::vector<uint32_t> cells(kDraws);
    std::ranges::generate(cells, [&] { return cellOf(draw()); });
    return test::discretePValue(cells, weights);
}

TEST(Random, NeighbouringKeysGiveIndependentStreams) {
    const auto first = [](uint32_t seed, uint32_t pixel, uint32_t sample) {
        return 2 * Random(seed).branch(pixel).branch(sample).uniform() - 1;
    };
    for (const glm::uvec3 step : {glm::uvec3(1, 0, 0), glm::uvec3(0, 1, 0), glm::uvec3(0, 0, 1)}) {
        uint32_t count = 0;
        const auto pair = [&] {
            const glm::uvec3 a = 2u * glm::uvec3(count % 64, count / 64 % 64, count / 4096);
            const glm::uvec3 b = a + step;
            ++count;
            return glm::dvec2(first(a.x, a.y, a.z), first(b.x, b.y, b.z));
        };
        EXPECT_GT(squarePValue(1, pair, [](const glm::dvec2&) { return 1.0; }), kSignificance);
    }
}

TEST(Distribution, DrawsInProportionAndNeverAZeroWeight) {
    const std::vector<double> weights{0, 3, 0.01, 0, 0, 10, 1, 0};
    const Distribution distribution(weights);
    Random random(1);
    std::vector<uint32_t> draws(kDraws);
    std::ranges::generate(draws, [&] { return distribution.sample(random); });
    EXPECT_GT(test::discretePValue(draws, weights), kSignificance);
    EXPECT_DOUBLE_EQ(distribution.chance(1), 3 / 14.01);
}

TEST(PixelFilter, SamplesFollowTheDocumentedDensities) {
    Random random(2);
    const auto box = [&] { return sampleFilter(PixelFilter::Box, random); };
    EXPECT_GT(squarePValue(0.5, box, [](const glm::dvec2&) { return 1.0; }), kSignificance);

    const auto fit = [&](double sigma) {
        return squarePValue(
            1.5, [&] { return sampleFilter(PixelFilter::Gaussian, random); },
            [&](const glm::dvec2& p) {
                return glm::length(p) < 1.5 ? std::exp(-glm::dot(p, p) / (2 * sigma * sigma)) : 0;
            });
    };
    EXPECT_GT(fit(0.4), kSignificance);
    EXPECT_LT(fit(0.41), kSignificance) << "too weak to reveal a wrong width";
}

TEST(Lens, SamplesAreUniformOnTheDisc) {
    Random random(3);
    EXPECT_GT(squarePValue(
                  1, [&] { return sampleDisc(random); },
                  [](const glm::dvec2& p) { return glm::length(p) < 1 ? 1.0 : 0.0; }),
              kSignificance);
}

EnvironmentLight patchySky() {
    std::vector<glm::vec3> texels(8 * 4, glm::vec3(0));
    texels[0] = {5, 1, 0};
    texels[8 + 7] = {20, 30, 10};
    texels[3 * 8 + 3] = {0, 0, 9};
    return {test::environmentMap(8, 4, texels), 2, 22.5};
}

TEST(EnvironmentLight, SamplesFollowTheDensity) {
    const EnvironmentLight sky = patchySky();
    Random random(4);
    // Exchanging Y and Z lines the map's steps up with the test's cells.
    const auto exchange = [](const glm::dvec3& d) { return glm::dvec3(d.x, d.z, d.y); };
    EXPECT_GT(test::directionPValue(
                  kDraws, [&] { return exchange(sky.sample(random)); },
                  [&](const glm::dvec3& d) { return sky.pdf(exchange(d)); }),
              kSignificance);
}

TEST(EnvironmentLight, CanDrawEveryDirectionThatHasLight) {
    const EnvironmentLight sky = patchySky();
    EXPECT_TRUE(std::ranges::all_of(test::SphereGrid().probes(), [&](const glm::dvec3& d) {
        return sky.radiance(d) == Rgb(0) || sky.pdf(d) > 0;
    }));
}

TEST(Emitters, SamplesFollowTheDensity) {
    // An octahedron's edges lie on the boundaries of the test's cells. Its halves differ in area
    // and in brightness.
    scene::World world;
    for (const float apex : {2.0f, -0.7f}) {
        const scene::Mesh half{
            .triangles = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}},
            .positions = {{1, 0, 0}, {0, 1, 0}, {-3, 0, 0}, {0, -1, 0}, {0, 0, apex}}};
        test::add(world, half, test::emitter({1, 3 + apex, 0}));
    }
    const Geometry geometry(world);
    const Emitters emitters(geometry);
    const Intersector intersector(geometry, buildWithEmbree(geometry));
    const glm::dvec3 viewer(0);
    Random random(5);
    const auto density = [&](const glm::dvec3& direction) {
        const auto hit = intersector.firstHit({viewer, direction}, RayKind::Scattered, random);
        return hit ? emitters.pdf(hit->point, viewer) : 0;
    };
    const auto draw = [&] { return glm::normalize(emitters.sample(random).position()); };
    EXPECT_GT(test::directionPValue(kDraws, draw, density), kSignificance);
}

}  // namespace
}  // namespace raypool::reference
