#include "scene/studio.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "scene/orbit.hpp"

namespace raypool::scene {
namespace {

// The map has no sharp feature, so more texels would only slow the tables that sample it.
constexpr uint32_t kStudioWidth = 512;
constexpr uint32_t kStudioHeight = 256;

// A glowing panel with round corners and a soft edge, at distance 1 and facing the origin.
struct Softbox {
    OrbitAxes axes;
    glm::dvec2 halfSize;
    double radiance;
};

double softboxRadiance(const Softbox& box, const glm::dvec3& direction) {
    const double depth = glm::dot(direction, box.axes.outward);
    if (depth <= 0) return 0;
    const glm::dvec2 onPanel(glm::dot(direction, box.axes.right), glm::dot(direction, box.axes.up));
    const glm::dvec2 p = onPanel / (depth * box.halfSize);
    const glm::dvec2 cubed = p * p * p;
    const double radius = std::pow(glm::dot(cubed, cubed), 1.0 / 6);  // 1 on a superellipse
    return box.radiance * (1 - glm::smoothstep(0.8, 1.2, radius));
}

// A seamless sweep: a dim floor that brightens to the horizon, under an evenly lit ceiling.
double backgroundRadiance(double height) {
    constexpr double kFloor = 0.14;
    constexpr double kHorizon = 0.42;
    constexpr double kCeiling = 0.32;
    const double wall = glm::mix(kFloor, kHorizon, glm::smoothstep(-0.95, 0.15, height));
    return glm::mix(wall, kCeiling, glm::smoothstep(0.15, 0.9, height));
}

}  // namespace

Image paintStudio() {
    // All hang above the horizon, and so out of any picture that looks down at a model.
    const std::array softboxes{
        Softbox{orbitAxes(-15, 42), {0.34, 0.28}, 7.5},  // key: high, left of the camera
        Softbox{orbitAxes(90, 28), {0.40, 0.36}, 1.2},   // fill: broad and dim, on the right
        Softbox{orbitAxes(175, 42), {0.42, 0.13}, 8.0},  // rim: a strip behind
    };
    Image map{kStudioWidth, kStudioHeight, {}};
    map.rgba.reserve(size_t{4} * kStudioWidth * kStudioHeight);
    for (uint32_t y = 0; y < kStudioHeight; ++y) {
        const double polar = std::numbers::pi * (y + 0.5) / kStudioHeight;
        for (uint32_t x = 0; x < kStudioWidth; ++x) {
            const double turn = 2 * std::numbers::pi * ((x + 0.5) / kStudioWidth - 0.5);
            const glm::dvec3 direction(std::sin(polar) * std::cos(turn), std::cos(polar),
                                       std::sin(polar) * std::sin(turn));
            double radiance = backgroundRadiance(direction.y);
            for (const Softbox& box : softboxes) radiance += softboxRadiance(box, direction);
            const auto grey = static_cast<float>(radiance);
            map.rgba.insert(map.rgba.end(), {grey, grey, grey, 1.0f});
        }
    }
    return map;
}

}  // namespace raypool::scene
