#include "scene/studio.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <vector>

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
    glm::dvec3 color{1.0};
};

// A seamless sweep, by its radiance below, at the horizon and above, and the lights before it.
struct StudioSet {
    double floor;
    double horizon;
    double ceiling;
    std::vector<Softbox> softboxes;
    glm::dvec3 color{1.0};  // of the sweep
};

// The default orbit looks from an azimuth of 30 and down at its model, and so sees no softbox.
StudioSet setOf(Studio studio) {
    switch (studio) {
        case Studio::Neutral: break;
        case Studio::Soft:  // a white tent, with a broad key and a broad top light
            return {
                0.55,
                0.78,
                0.62,
                {{orbitAxes(-20, 38), {0.75, 0.6}, 1.0}, {orbitAxes(100, 70), {0.7, 0.7}, 0.6}}};
        case Studio::Contrast:  // one small key from the side, and hardly any fill
            return {
                0.015,
                0.05,
                0.03,
                {{orbitAxes(-35, 38), {0.15, 0.15}, 48}, {orbitAxes(115, 25), {0.1, 0.4}, 1.5}}};
        case Studio::Rim:  // two tall strips and a top light from behind, and a dim fill
            return {0.006,
                    0.02,
                    0.012,
                    {{orbitAxes(148, 22), {0.1, 0.5}, 30},
                     {orbitAxes(272, 22), {0.1, 0.5}, 30},
                     {orbitAxes(210, 66), {0.45, 0.1}, 9},
                     {orbitAxes(15, 35), {0.5, 0.4}, 1.1}}};
        case Studio::Warm:  // a low, warm window against a cool fill
            return {0.1,
                    0.3,
                    0.2,
                    {{orbitAxes(-30, 28), {0.3, 0.26}, 10.5, {1.22, 0.96, 0.66}},
                     {orbitAxes(115, 35), {0.45, 0.4}, 1.8, {0.7, 1.0, 1.5}}},
                    {1.14, 0.98, 0.8}};
    }
    return {0.14,
            0.42,
            0.32,
            {{orbitAxes(-15, 42), {0.34, 0.28}, 7.5},    // key: high, left of the camera
             {orbitAxes(90, 28), {0.40, 0.36}, 1.2},     // fill: broad and dim, on the right
             {orbitAxes(175, 42), {0.42, 0.13}, 8.0}}};  // rim: a strip behind
}

double softboxRadiance(const Softbox& box, const glm::dvec3& direction) {
    const double depth = glm::dot(direction, box.axes.outward);
    if (depth <= 0) return 0;
    const glm::dvec2 onPanel(glm::dot(direction, box.axes.right), glm::dot(direction, box.axes.up));
    const glm::dvec2 p = onPanel / (depth * box.halfSize);
    const glm::dvec2 cubed = p * p * p;
    const double radius = std::pow(glm::dot(cubed, cubed), 1.0 / 6);  // 1 on a superellipse
    return box.radiance * (1 - glm::smoothstep(0.8, 1.2, radius));
}

double sweepRadiance(const StudioSet& set, double height) {
    const double wall = glm::mix(set.floor, set.horizon, glm::smoothstep(-0.95, 0.15, height));
    return glm::mix(wall, set.ceiling, glm::smoothstep(0.15, 0.9, height));
}

}  // namespace

Image paintStudio(Studio studio) {
    const StudioSet set = setOf(studio);
    Image map{kStudioWidth, kStudioHeight, {}};
    map.rgba.reserve(size_t{4} * kStudioWidth * kStudioHeight);
    for (uint32_t y = 0; y < kStudioHeight; ++y) {
        const double polar = std::numbers::pi * (y + 0.5) / kStudioHeight;
        for (uint32_t x = 0; x < kStudioWidth; ++x) {
            const double turn = 2 * std::numbers::pi * ((x + 0.5) / kStudioWidth - 0.5);
            const glm::dvec3 direction(std::sin(polar) * std::cos(turn), std::cos(polar),
                                       std::sin(polar) * std::sin(turn));
            glm::dvec3 radiance = set.color * sweepRadiance(set, direction.y);
            for (const Softbox& box : set.softboxes)
                radiance += box.color * softboxRadiance(box, direction);
            const glm::vec3 texel = radiance;
            map.rgba.insert(map.rgba.end(), {texel.r, texel.g, texel.b, 1.0f});
        }
    }
    return map;
}

}  // namespace raypool::scene
