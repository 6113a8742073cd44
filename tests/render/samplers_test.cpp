#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include "render/oracle.hpp"
#include "support/chi_square.hpp"

namespace raypool::test {
namespace {

constexpr uint32_t kDraws = 60000;

// All are white and absorb nothing.
std::vector<scene::Material> whiteLobes() {
    return {
        {.name = "Lambert", .specular = 0},
        {.name = "plastic", .roughness = 0.5f},
        {.name = "metal", .metallic = 1, .roughness = 0.6f},
        {.name = "brushed", .metallic = 1, .roughness = 0.5f, .anisotropy = 0.7f},
        {.name = "thin glass", .roughness = 0.6f, .transmission = 1},
        {.name = "solid glass", .roughness = 0.8f, .transmission = 1, .solid = true},
        {.name = "leaf", .diffuseTransmission = 0.6f},
        {.name = "coated", .metallic = 1, .clearcoat = 1, .clearcoatRoughness = 0.5f},
        {.name = "velvet", .sheenColor = glm::vec3(1), .sheenRoughness = 0.5f},
        {.name = "soapy", .metallic = 0.5f, .roughness = 0.6f, .iridescence = 1},
    };
}

TEST(Samplers, EachLobeIsDrawnByItsDensityAndReturnsAllItsLight) {
    scene::World world;
    for (const scene::Material& material : whiteLobes())
        add(world, box(glm::vec3(0), glm::vec3(1)), material);
    Oracle oracle(world);
    Dice dice;
    const SphereGrid grid{.rows = 12, .columns = 16, .probesPerSide = 20};
    std::vector<Question> settings(world.materials.size());
    for (uint32_t i = 0; i < settings.size(); ++i)
        settings[i] = {.material = i, .context = {0.48f, 0.36f, 0.8f}, .eta = 1.5f};
    settings.push_back({.material = 5, .context = {0.6f, 0, 0.8f}, .eta = 1 / 1.5f});
    settings.push_back({.material = 2, .context = {0, 0.96f, 0.28f}});

    for (const Question& setting : settings) {
        SCOPED_TRACE(world.materials[setting.material].name);
        std::vector<Question> questions(kDraws, setting);
        for (Question& question : questions) question.given = dice();
        const std::vector<glm::vec4> drawn = oracle.ask(interop::kAskBsdfSample, questions);
        const std::vector<glm::dvec3> draws(drawn.begin(), drawn.end());
        EXPECT_GT(
            directionPValue(draws, oracle.densities(interop::kAskBsdfValue, grid.probes(), setting),
                            grid),
            kSignificance);

        for (uint32_t i = 0; i < kDraws; ++i) questions[i].given = drawn[i];
        glm::dvec3 albedo(0.0);
        const std::vector<glm::vec4> values = oracle.ask(interop::kAskBsdfValue, questions);
        for (uint32_t i = 0; i < kDraws; ++i) {
            if (draws[i] != glm::dvec3(0.0))
                albedo += glm::dvec3(values[i] / values[i].w) / double{kDraws};
        }
        for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(albedo[channel], 1, 0.02);
    }
}

TEST(Samplers, TheSkyIsDrawnByItsDensity) {
    Dice dice;
    std::vector<glm::vec3> texels(7 * 5);
    for (glm::vec3& texel : texels) texel = glm::pow(dice(), glm::vec3(4));
    texels[3 * 7 + 2] = glm::vec3(30);  // crowds the other cells of its row, which need a search
    Oracle oracle({},
                  {.environment = environmentMap(7, 5, texels), .environmentRotationDegrees = -70});
    // The density has a pole at +Y and -Y, which the grid integrates only if they are its own.
    const SphereGrid grid{.rows = 10, .columns = 16, .probesPerSide = 64};
    std::vector<glm::dvec3> probes = grid.probes();
    for (glm::dvec3& probe : probes) std::swap(probe.y, probe.z);
    std::vector<glm::dvec3> draws;
    for (const glm::vec4& drawn :
         oracle.ask(interop::kAskEnvironmentSample, std::vector<Question>(kDraws)))
        draws.emplace_back(drawn.x, drawn.z, drawn.y);
    EXPECT_GT(
        directionPValue(draws, oracle.densities(interop::kAskEnvironmentDensity, probes, {}), grid),
        kSignificance);
}

TEST(Samplers, TheLightTreeDrawsEachLeafByTheChanceThatItReports) {
    Dice dice;
    scene::World world;
    for (int i = 0; i < 100; ++i)
        add(world, quad(dice(-5, 5), 0.1f * dice(-1, 1), 0.1f * dice(-1, 1)), emitter(dice()));
    for (int i = 0; i < 20; ++i)
        world.lights.push_back({.intensity = 0.01f * dice(), .position = dice(-5, 5)});
    const std::vector<glm::vec4> answers =
        Oracle(world).ask(interop::kAskLeaf, std::vector(kDraws, Question{.context = {1, 0, 2}}));
    std::vector<uint32_t> leaves;
    std::vector<double> chances;
    for (const glm::vec4& answer : answers) {
        ASSERT_FLOAT_EQ(answer.y, answer.z);
        leaves.push_back(static_cast<uint32_t>(answer.x));
        if (chances.size() < 220) chances.push_back(answer.w);
    }
    EXPECT_NEAR(std::accumulate(chances.begin(), chances.end(), 0.0), 1, 1e-5);
    EXPECT_GT(*std::ranges::min_element(chances), 0);
    EXPECT_GT(discretePValue(leaves, chances), kSignificance);
}

TEST(Samplers, TrianglesAndThePixelFilterAreDrawnByTheirDensities) {
    std::vector<uint32_t> triangleCells;
    std::vector<uint32_t> filterCells;
    for (const glm::vec4& point :
         Oracle({}).ask(interop::kAskWarps, std::vector<Question>(kDraws))) {
        // Each pair of expressions is uniform on the unit square if the point has its density.
        const auto cell = [](double x, double y) {
            return static_cast<uint32_t>(8 * std::min(7.0, std::floor(8 * x)) +
                                         std::min(7.0, 8 * y));
        };
        const double sum = point.x + point.y;
        triangleCells.push_back(cell(sum * sum, point.x / sum));
        const auto within = [](double radius) {
            return 1 - std::exp(-0.5 * radius * radius / (0.4 * 0.4));
        };
        filterCells.push_back(
            cell(within(std::hypot(point.z, point.w)) / within(1.5),
                 std::abs(0.5 + std::atan2(point.w, point.z) / (2 * std::numbers::pi))));
    }
    EXPECT_GT(discretePValue(triangleCells, std::vector(64, 1.0)), kSignificance);
    EXPECT_GT(discretePValue(filterCells, std::vector(64, 1.0)), kSignificance);
}

TEST(Samplers, EachBlockOfSobolPointsHasOneInEveryElementaryInterval) {
    Oracle oracle({});
    for (const uint32_t pair : {0u, 1u, 40u}) {
        const std::vector<glm::vec4> points =
            oracle.ask(interop::kAskSobol, std::vector(512, Question{.material = pair}));
        for (int columns = 1; columns <= 256; columns *= 2) {
            const glm::vec2 grid(columns, 256 / columns);
            std::set<std::array<int, 3>> cells;
            for (int i = 0; i < 512; ++i) {
                const glm::ivec2 cell(glm::vec2(points[i]) * grid);
                cells.insert({i / 256, cell.x, cell.y});
            }
            EXPECT_EQ(cells.size(), 512) << columns << " columns of pair " << pair;
        }
    }
}

}  // namespace
}  // namespace raypool::test
