#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "raypool/raypool.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

namespace raypool::test {

constexpr glm::vec3 kX(1, 0, 0);
constexpr glm::vec3 kY(0, 1, 0);
constexpr glm::vec3 kZ(0, 0, 1);
constexpr glm::vec3 kOrigin(0);
constexpr glm::vec3 kBlack(0);
constexpr glm::vec3 kWhite(1);

// The far tail of even the smoothest lobe loses a rare path.
constexpr double kSmoothLoss = 1e-4;

constexpr Sampling kSamplings[] = {Sampling::Mis, Sampling::Light, Sampling::Bsdf};

// A law that the CPU reference and the Vulkan renderer must both obey. The parameter is the device.
// A software device takes seconds to compile a renderer's shaders, so a test puts its cases side by
// side in one world where it can.
class EveryRenderer : public testing::TestWithParam<std::string> {
protected:
    static Renderer rendererOf(scene::World world);
};

glm::dmat4 movedTo(const glm::dvec3& position);

// Reflects nothing short of total internal reflection, so that a path through it has no noise.
scene::Material unreflecting(scene::Material glass);

scene::Material absorbing(scene::Material glass, const glm::vec3& absorption);

scene::PunctualLight sunFrom(const glm::vec3& toward, const glm::vec3& lux);

Camera lookAt(const glm::dvec3& eye, const glm::dvec3& target, double fovDegrees);

// Orthographic. Up is +Y, or -Z for a vertical view.
Camera parallelView(const glm::dvec3& eye, const glm::dvec3& direction, double height);

// Sees so little about one ray that all its pixels expect the same light.
Camera alongRay(const glm::dvec3& eye, const glm::dvec3& direction);

// Sees `point` from `distance` away, at `cosine` with +Z and tilted toward +Y.
Camera obliqueView(const glm::dvec3& point, double cosine, double distance = 1);

// A small, box-filtered picture in a uniform environment.
RenderSettings underSky(const glm::vec3& radiance, uint32_t bounces);

Image render(Renderer& renderer, const Camera& camera, const RenderSettings& settings,
             uint32_t samples);

const std::vector<float>& channel(const Image& image, const std::string& name);

// For convergeAlike. Each seed is rendered once. `renderer` must outlive the result.
SeededRender bySeed(Renderer& renderer, const Camera& camera, const RenderSettings& settings,
                    uint32_t samples = 16);

// The mean of a picture whose pixels all expect the same light, and so serve as independent trials.
struct ColorEstimate {
    glm::dvec4 mean;
    glm::dvec4 standardError;
};

ColorEstimate estimateOverPixels(const Image& image);

// Whether such a picture converges to `expected` at `alpha`. It adds samples until a 1% bias would
// show, and fails if that takes too many. `slack` is the error allowed besides chance, relative to
// the brightest channel.
testing::AssertionResult reads(Renderer& renderer, const Camera& camera,
                               const RenderSettings& settings, const glm::dvec3& expected,
                               double slack = kFloatRounding, double alpha = 1);

// Whether each pixel of a picture without noise is `expected(x, y)`, but for rounding, and opaque.
testing::AssertionResult shows(const Image& image,
                               const std::function<glm::dvec3(uint32_t, uint32_t)>& expected);
testing::AssertionResult showsOnly(const Image& image, const glm::dvec3& expected);

}  // namespace raypool::test
