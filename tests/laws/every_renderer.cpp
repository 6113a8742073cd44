#include "laws/every_renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "api/scene_data.hpp"
#include "core/limits.hpp"

namespace raypool::test {
namespace {

Vector3 toVector3(const glm::dvec3& v) {
    return {v.x, v.y, v.z};
}

double brightest(const glm::dvec3& color) {
    return std::max({color.r, color.g, color.b});
}

std::string describe(const glm::dvec3& color) {
    return fmt::format("({:.7g}, {:.7g}, {:.7g})", color.r, color.g, color.b);
}

// False for NaN.
bool isWithin(const glm::dvec3& value, const glm::dvec3& expected, const glm::dvec3& tolerance) {
    return glm::all(glm::lessThanEqual(glm::abs(value - expected), tolerance));
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Laws, EveryRenderer, testing::Values("reference", "auto"),
                         [](const auto& device) { return device.param; });

Renderer EveryRenderer::rendererOf(scene::World world) {
    return Renderer(api::sceneFromWorld(std::move(world)), GetParam());
}

glm::dmat4 movedTo(const glm::dvec3& position) {
    return glm::translate(glm::dmat4(1), position);
}

scene::Material unreflecting(scene::Material glass) {
    glass.specular = 0;
    return glass;
}

scene::Material absorbing(scene::Material glass, const glm::vec3& absorption) {
    glass.absorption = absorption;
    return glass;
}

scene::PunctualLight sunFrom(const glm::vec3& toward, const glm::vec3& lux) {
    return {.kind = scene::LightKind::Directional,
            .intensity = lux,
            .direction = -glm::normalize(toward)};
}

Camera lookAt(const glm::dvec3& eye, const glm::dvec3& target, double fovDegrees) {
    const bool isVertical = eye.x == target.x && eye.z == target.z;
    return {.eye = toVector3(eye),
            .target = toVector3(target),
            .up = isVertical ? Vector3{0, 0, -1} : Vector3{0, 1, 0},
            .fovDegrees = fovDegrees};
}

Camera parallelView(const glm::dvec3& eye, const glm::dvec3& direction, double height) {
    Camera camera = lookAt(eye, eye + direction, 40);
    camera.orthographicHeight = height;
    return camera;
}

Camera alongRay(const glm::dvec3& eye, const glm::dvec3& direction) {
    return lookAt(eye, eye + direction, limits::kLeastFovDegrees);
}

Camera obliqueView(const glm::dvec3& point, double cosine, double distance) {
    const glm::dvec3 view(0, std::sqrt(1 - cosine * cosine), cosine);
    return alongRay(point + distance * view, -view);
}

RenderSettings underSky(const glm::vec3& radiance, uint32_t bounces) {
    return {.width = 32,
            .height = 32,
            .bounces = bounces,
            .filter = PixelFilter::Box,
            .environment = uniformEnvironment(radiance.r, radiance.g, radiance.b)};
}

Image render(Renderer& renderer, const Camera& camera, const RenderSettings& settings,
             uint32_t samples) {
    renderer.restart(camera, settings);
    renderer.addSamples(samples);
    return renderer.image();
}

const std::vector<float>& channel(const Image& image, const std::string& name) {
    return image.channels
        .at(std::ranges::find(image.channels, name, &Channel::name) - image.channels.begin())
        .values;
}

SeededRender bySeed(Renderer& renderer, const Camera& camera, const RenderSettings& settings,
                    uint32_t samples) {
    const auto done = std::make_shared<std::map<uint32_t, Image>>();
    return [&renderer, camera, settings, samples, done](uint32_t seed) {
        RenderSettings seeded = settings;
        seeded.seed = seed;
        if (!done->contains(seed)) done->emplace(seed, render(renderer, camera, seeded, samples));
        return done->at(seed);
    };
}

ColorEstimate estimateOverPixels(const Image& image) {
    ColorEstimate color{};
    for (int c = 0; c < 4; ++c) {
        std::vector<double> values;
        for (size_t i = c; i < image.rgba.size(); i += 4) values.push_back(image.rgba[i]);
        const Estimate estimate = estimateMean(values);
        color.mean[c] = estimate.mean;
        color.standardError[c] = estimate.standardError;
    }
    return color;
}

testing::AssertionResult reads(Renderer& renderer, const Camera& camera,
                               const RenderSettings& settings, const glm::dvec3& expected,
                               double slack, double alpha) {
    constexpr uint32_t kFewestSamples = 16;
    constexpr uint32_t kMostSamples = 8192;
    ColorEstimate seen = estimateOverPixels(render(renderer, camera, settings, kFewestSamples));
    const auto isTooNoisy = [&] {
        return brightest(seen.standardError) > kRevealingError * brightest(expected) ||
               seen.standardError.a > kRevealingError;
    };
    for (uint32_t samples = kFewestSamples; samples < kMostSamples && isTooNoisy(); samples *= 2) {
        renderer.addSamples(samples);
        seen = estimateOverPixels(renderer.image());
    }
    const RenderStats stats = renderer.stats();
    const glm::dvec4 tolerance =
        kSigmas * seen.standardError + slack * glm::dvec4(glm::dvec3(brightest(expected)), 1);
    const bool holds = isWithin(seen.mean, expected, tolerance) &&
                       std::abs(seen.mean.a - alpha) <= tolerance.a && !isTooNoisy() &&
                       stats.nonfiniteSamples == 0;
    return testing::AssertionResult(holds) << fmt::format(
               "read {} ± {} at alpha {:.5g}, for {} at {:.5g}, from {} samples a pixel, with {} "
               "not finite",
               describe(seen.mean), describe(seen.standardError), seen.mean.a, describe(expected),
               alpha, stats.samplesPerPixel, stats.nonfiniteSamples);
}

testing::AssertionResult shows(const Image& image,
                               const std::function<glm::dvec3(uint32_t, uint32_t)>& expected) {
    if (image.rgba.empty()) return testing::AssertionFailure() << "the picture has no pixels";
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        const uint32_t x = i % image.width;
        const uint32_t y = i / image.width;
        const glm::dvec3 seen = pixelAt(image, x, y);
        const glm::dvec3 truth = expected(x, y);
        const float alpha = image.rgba[4 * i + 3];
        if (!isWithin(seen, truth, glm::dvec3(kFloatRounding * brightest(truth))) || alpha != 1) {
            return testing::AssertionFailure()
                   << fmt::format("pixel ({}, {}) is {} at alpha {}, not {}", x, y, describe(seen),
                                  alpha, describe(truth));
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult showsOnly(const Image& image, const glm::dvec3& expected) {
    return shows(image, [&](uint32_t, uint32_t) { return expected; });
}

}  // namespace raypool::test
