#include "reference/path_tracer.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "support/worlds.hpp"

namespace raypool::reference {
namespace {

RenderSettings underWhiteSky() {
    return {.width = 24, .height = 16, .environment = test::environmentMap(1, 1, {glm::vec3(1)})};
}

TEST(PathTracer, GivesTheSameBytesOnAnyNumberOfThreads) {
    // Large enough for a parallel build, with ties between two balls and a veil of chance.
    scene::World world;
    const scene::Mesh ball = test::sphere({0, 0, 0}, 0.3f, 96, 48);
    test::add(world, ball, test::plastic({1, 0, 0}, 0.3f));
    test::add(world, ball, test::emitter({0, 1, 0}));
    scene::Material veil = test::lambert(glm::vec3(0.8f));
    veil.alphaMode = scene::AlphaMode::Blend;
    veil.baseColor.a = 0.5f;
    test::add(world, test::box(glm::vec3(-0.4f), glm::vec3(0.4f)), veil);

    const auto renderOn = [&](int threads) {
        const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
        return tbb::task_arena(threads).execute([&] {
            PathTracer tracer(world);
            tracer.restart({}, underWhiteSky());
            tracer.addSamples(16);
            return tracer.image().rgba;
        });
    };
    EXPECT_EQ(renderOn(1), renderOn(7));
}

// A flat, white Lambert sheet returns exactly 1 from each path, unless a ray meets the sheet again.
TEST(PathTracer, NoRayMeetsTheSurfaceThatItLeaves) {
    const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), 0.7, glm::dvec3(1, 2, 3));
    for (const double scale : {1e-9, 1.0, 1e8}) {
        for (const float length : {1.0f, 1e4f}) {
            SCOPED_TRACE(testing::Message() << "scale " << scale << ", length " << length);
            scene::World world;
            const scene::Mesh sheet{.triangles = {{0, 1, 2}},
                                    .positions = {{-length, -1, 0}, {length, -1, 0}, {0, 1, 0}}};
            const double unit = scale / length;
            test::add(world, sheet, test::lambert(glm::vec3(1)),
                      glm::scale(tilt, glm::dvec3(unit)));
            RenderSettings settings = underWhiteSky();
            settings.bounces = 1;
            settings.sampling = Sampling::Bsdf;
            PathTracer tracer(world);
            tracer.restart({.eye = {0, 0, unit}, .fovDegrees = 5}, settings);
            tracer.addSamples(64);
            EXPECT_EQ(tracer.stats().rays, 2 * tracer.stats().paths);
            EXPECT_EQ(std::ranges::min(tracer.image().rgba), 1.0f);
        }
    }
}

// Placed one by one, these 650 million triangles would need tens of gibibytes.
TEST(PathTracer, TenThousandInstancesShareOneMesh) {
    constexpr uint32_t kSide = 100;
    scene::World world;
    test::add(world, test::sphere({0, 0, 0}, 0.4f, 256, 128), test::lambert(glm::vec3(1)));
    world.instances.clear();
    std::vector<float> ids;
    for (uint32_t i = 0; i < kSide * kSide; ++i) {
        const glm::dvec3 cell(glm::uvec3(i % kSide, i / kSide, 0));
        const glm::dmat4 moved = glm::translate(glm::dmat4(1), cell * glm::dvec3(1, -1, 1));
        world.instances.push_back({0, glm::scale(moved, {i % 2 == 0 ? 1 : -1, 1, 1}), i});
        ids.push_back(static_cast<float>(i + 1));
    }
    RenderSettings settings = underWhiteSky();
    settings.width = settings.height = kSide;
    settings.aovs.id = true;
    PathTracer tracer(world);
    tracer.restart(
        {.eye = {49.5, -49.5, 5}, .target = {49.5, -49.5, 0}, .orthographicHeight = kSide},
        settings);
    tracer.addSamples(1);
    EXPECT_EQ(tracer.image().channels.at(0).values, ids);
    rusage usage{};
    ASSERT_EQ(getrusage(RUSAGE_SELF, &usage), 0);
    EXPECT_LT(usage.ru_maxrss, 512 * 1024) << "kibibytes";
}

}  // namespace
}  // namespace raypool::reference
