#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <numbers>
#include <numeric>
#include <random>
#include <set>

#include "render/ask.h"
#include "render/device_scene.hpp"
#include "render/echo.h"
#include "scene/placed.hpp"
#include "support/chi_square.hpp"
#include "support/worlds.hpp"

namespace raypool::test {
namespace {

using interop::Question;

constexpr uint32_t kAsk[] = {
#include "spirv/ask.inc"
};
constexpr uint32_t kEcho[] = {
#include "spirv/echo.inc"
};

constexpr uint32_t kDraws = 60000;

// A world on the device, whose shaders answer questions.
class Oracle {
public:
    explicit Oracle(const scene::World& world, RenderSettings settings = {},
                    uint64_t mostCopied = pack::kMostCopiedTriangles)
        : scene_(queue_, world, {.mostCopiedTriangles = mostCopied}) {
        if (!settings.environment) settings.environment = environmentMap(1, 1, {glm::vec3(1)});
        const render::Staging staging = scene_.stage({}, settings);
        features_ = staging.features;
        frame_ = queue_.upload(std::vector{staging.frame}, "the frame");
    }

    std::vector<glm::vec4> ask(uint32_t what, const std::vector<Question>& questions) {
        const std::vector<uint32_t> constants{0, 0, features_, what};
        const gpu::Kernel& kernel =
            kernels_.try_emplace(what, device_, kAsk, constants, &frame_).first->second;
        const gpu::Buffer asked = queue_.upload(questions, "questions");
        const gpu::Buffer answers(device_, questions.size() * sizeof(glm::vec4), "answers");
        const interop::AskArguments arguments{asked.address(), answers.address(),
                                              static_cast<uint32_t>(questions.size())};
        queue_.submit([&](gpu::Commands& commands) {
            commands.dispatch(kernel, arguments.count / 64 + 1, arguments);
        });
        return queue_.download<glm::vec4>(answers);
    }

    // The densities, which are answers' fourth components, of `directions` in `setting`.
    std::vector<double> densities(uint32_t what, const std::vector<glm::dvec3>& directions,
                                  Question setting) {
        std::vector<Question> questions;
        for (const glm::dvec3& direction : directions)
            questions.emplace_back(setting).given = direction;
        std::vector<double> found;
        for (const glm::vec4& answer : ask(what, questions)) found.push_back(answer.w);
        return found;
    }

private:
    gpu::Device device_{"auto"};
    gpu::Queue queue_{device_};
    render::DeviceScene scene_;
    gpu::Buffer frame_;
    uint32_t features_ = 0;
    std::map<uint32_t, gpu::Kernel> kernels_;
};

class Dice {
public:
    glm::vec3 operator()(float lo = 0, float hi = 1) {
        std::uniform_real_distribution<float> uniform(lo, hi);
        return {uniform(engine_), uniform(engine_), uniform(engine_)};
    }

private:
    std::mt19937 engine_{5};
};

TEST(Interop, ShadersFindEachFieldWhereTheHostPutIt) {
    std::vector<uint32_t> expected;
#define EXPECTED_WORD(Name, Type, field) \
    expected.push_back((sizeof(interop::Type) + offsetof(interop::Type, field)) / 4);
    ECHOED_FIELDS(EXPECTED_WORD)
    // Each word is its index plus the bits of 1.0, so no float among them can be flushed.
    constexpr uint32_t kOne = 0x3f800000;
    for (uint32_t& word : expected) word += kOne;
    std::vector<uint32_t> words(1024);
    std::iota(words.begin(), words.end(), kOne);

    const gpu::Device device("auto");
    gpu::Queue queue(device);
    const gpu::Buffer from = queue.upload(words, "words");
    const gpu::Buffer found(device, 4 * expected.size(), "echoes");
    const gpu::Kernel kernel(device, kEcho);
    queue.submit([&](gpu::Commands& commands) {
        commands.dispatch(kernel, 1, std::array{from.address(), found.address()});
    });
    EXPECT_EQ(queue.download<uint32_t>(found), expected);
}

// The nearest hit's distance and id, and how far inside its triangle the closest call was.
struct Truth {
    double distance = 0;
    uint32_t id = 0;
    double margin = 1;
};

Truth bruteForce(const std::vector<scene::Corners>& triangles, const Question& ray) {
    Truth truth;
    const glm::dvec3 direction(ray.given);
    for (uint32_t id = 0; id < triangles.size(); ++id) {
        const glm::dvec3 a = triangles[id][0] - glm::dvec3(ray.context);
        const glm::dvec3 b = triangles[id][1] - glm::dvec3(ray.context);
        const glm::dvec3 c = triangles[id][2] - glm::dvec3(ray.context);
        const glm::dvec3 edges =
            direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
        const double sum = edges.x + edges.y + edges.z;
        const double inside = std::min({edges.x / sum, edges.y / sum, edges.z / sum});
        const double distance = glm::dot(a, glm::cross(b, c)) / sum;
        if (!(distance > 0)) continue;
        truth.margin = std::min(truth.margin, std::abs(inside));
        if (inside >= 0 && (truth.distance == 0 || distance < truth.distance))
            truth = {distance, id, truth.margin};
    }
    return truth;
}

TEST(Traversal, FindsWhatBruteForceDoesWithMeshesCopiedOrShared) {
    Dice dice;
    scene::Mesh soup;
    for (uint32_t i = 0; i < 300; ++i) {
        const glm::vec3 centre = dice(-1, 1);
        const float size = i % 20 == 0 ? 1.5f : 0.15f;
        for (int corner = 0; corner < 3; ++corner)
            soup.positions.push_back(centre + dice(-size, size));
        soup.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    scene::World world;
    add(world, box(glm::vec3(-1), glm::vec3(0.25f)), lambert(glm::vec3(1)));
    const uint32_t mesh = add(world, soup, lambert(glm::vec3(1)));
    for (const double stretch : {-1.0, 0.5, 2.0}) {
        const glm::dmat4 turn = glm::rotate(glm::translate(glm::dmat4(1.0), glm::dvec3(dice())),
                                            stretch, glm::dvec3(dice()));
        world.instances.push_back({mesh, glm::scale(turn, glm::dvec3(stretch, 1, 0.7))});
    }
    std::vector<scene::Corners> triangles;
    for (const scene::Instance& instance : world.instances) {
        scene::forEachPlacedTriangle(world, instance,
                                     [&](const auto& corners) { triangles.push_back(corners); });
    }

    std::vector<Question> rays;
    std::vector<Truth> truths;
    for (int i = 0; i < 3000; ++i) {
        Question& ray = rays.emplace_back(
            Question{.given = glm::normalize(dice(-1, 1)), .context = dice(-2, 2)});
        if (i % 2 == 0) {
            // Along an axis, with zeros of both signs, and often within a face of the box.
            ray.given = 0.0f * dice(-1, 1);
            ray.given[i % 3] = i % 4 == 0 ? 1 : -1;
            if (i % 5 == 0) ray.context[(i + 1) % 3] = 0.25f;
        }
        truths.push_back(bruteForce(triangles, ray));
    }
    for (const uint64_t mostCopied : {pack::kMostCopiedTriangles, uint64_t{0}}) {
        const std::vector<glm::vec4> hits =
            Oracle(world, {}, mostCopied).ask(interop::kAskHit, rays);
        int compared = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            // Rounding may decide a ray at an edge either way, but an exact tie belongs to the
            // triangle.
            if (truths[i].margin > 0 && truths[i].margin < 1e-4) continue;
            compared += truths[i].distance > 0;
            ASSERT_NEAR(hits[i].x, truths[i].distance, 1e-4) << "ray " << i << " of " << mostCopied;
            ASSERT_EQ(hits[i].y, truths[i].id) << "ray " << i << " of " << mostCopied;
        }
        EXPECT_GT(compared, 1000);
    }
}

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
    std::vector<Question> settings;
    for (uint32_t i = 0; i < world.materials.size(); ++i)
        settings.push_back({.material = i, .context = {0.48f, 0.36f, 0.8f}, .eta = 1.5f});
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
    Oracle oracle({},
                  {.environment = environmentMap(7, 5, texels), .environmentRotationDegrees = -70});
    // The density has a pole at +Y and -Y, which the grid integrates only if they are its own.
    const SphereGrid grid{.rows = 10, .columns = 16, .probesPerSide = 64};
    std::vector<glm::dvec3> probes = grid.probes();
    for (glm::dvec3& probe : probes) std::swap(probe.y, probe.z);
    std::vector<glm::dvec3> draws;
    for (const glm::vec4& drawn : oracle.ask(interop::kAskSkySample, std::vector<Question>(kDraws)))
        draws.emplace_back(drawn.x, drawn.z, drawn.y);
    EXPECT_GT(directionPValue(draws, oracle.densities(interop::kAskSkyDensity, probes, {}), grid),
              kSignificance);
}

TEST(Samplers, TheLightTreeDrawsEachLeafByTheChanceThatItReports) {
    Dice dice;
    scene::World world;
    for (int i = 0; i < 100; ++i)
        add(world, quad(dice(-5, 5), 0.1f * dice(-1, 1), 0.1f * dice(-1, 1)), emitter(dice()));
    for (int i = 0; i < 20; ++i)
        world.lamps.push_back({.intensity = 0.01f * dice(), .position = dice(-5, 5)});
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
