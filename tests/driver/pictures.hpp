#pragma once

#include <gtest/gtest.h>

#include "raypool/raypool.hpp"
#include "render/path_tracer.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

namespace raypool::test {

constexpr glm::vec3 kRight(1, 0, 0);
constexpr glm::vec3 kUp(0, 1, 0);
constexpr glm::vec3 kNear(0, 0, 1);

// Each mesh that is used twice becomes an instance.
constexpr pack::Options kRepeatAll{.mostCopiedTriangles = 0};

// A test of both ways to the driver: ray queries, where there are any, and a pipeline.
class EitherWay : public testing::TestWithParam<std::string> {
protected:
    static render::Tuning way() {
        return {.launch = GetParam() == "pipeline" ? std::optional(render::LaunchLayout{})
                                                   : std::nullopt};
    }
};

#define RUN_EITHER_WAY(Suite)                                                 \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("queries", "pipeline"), \
                             [](const auto& way) { return way.param; })

inline const gpu::Device& sharedDevice() {
    static const gpu::Device device("auto");
    return device;
}

inline Camera viewFrom(const glm::dvec3& eye, const glm::dvec3& target, double fovDegrees) {
    return {.eye = {eye.x, eye.y, eye.z},
            .target = {target.x, target.y, target.z},
            .fovDegrees = fovDegrees};
}

inline RenderSettings byDriver(uint32_t bounces) {
    return {.width = 45,
            .height = 29,
            .bounces = bounces,
            .roulette = false,
            .filter = PixelFilter::Box,
            .environment = uniformEnvironment(1, 1, 1),
            .traversal = Traversal::Driver};
}

inline Image pictureBy(render::PathTracer& tracer, const Camera& camera,
                       const RenderSettings& settings, uint32_t samples,
                       const render::Tuning& tuning = {}) {
    tracer.restart(camera, settings, tuning);
    tracer.addSamples(samples);
    EXPECT_EQ(tracer.stats().nonfiniteSamples, 0u);
    return tracer.image();
}

inline bool isAbout(double value, double expected, double tolerance = kFloatRounding) {
    return std::abs(value - expected) <= tolerance;
}

// How many pixels' green is not `expected`.
inline uint32_t pixelsOtherThan(const Image& picture, double expected) {
    uint32_t count = 0;
    for (size_t i = 1; i < picture.rgba.size(); i += 4)
        count += !isAbout(picture.rgba[i], expected);
    return count;
}

}  // namespace raypool::test
