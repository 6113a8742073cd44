#include "api/daylight.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "scene/atmosphere.hpp"
#include "scene/orbit.hpp"
#include "scene/sky.hpp"

namespace raypool::api {
namespace {

// It stands left of the default orbit's camera, and shows a matte model in about its own colours.
scene::PunctualLight defaultSun(const Daylight& daylight) {
    return {.kind = scene::LightKind::Directional,
            .intensity = glm::vec3(kDefaultSunLux * daylight.strength),
            .direction = -scene::orbitAxes(-25.0 + daylight.rotationDegrees, 38).outward,
            .angleRadians = glm::radians(0.53f)};
}

auto firstSunOf(auto& world) {
    return std::ranges::find(world.lights, scene::LightKind::Directional,
                             &scene::PunctualLight::kind);
}

}  // namespace

std::optional<Daylight> daylightOf(const RenderSettings& settings) {
    if (environmentName(settings.environment) != "sky") return std::nullopt;
    return Daylight{settings.environmentStrength, settings.environmentRotationDegrees};
}

std::shared_ptr<const scene::World> worldIn(const std::optional<Daylight>& daylight,
                                            const scene::World& world) {
    if (!daylight) return {std::shared_ptr<void>(), &world};
    auto lit = std::make_shared<scene::World>(world);
    auto sun = firstSunOf(*lit);
    if (sun == lit->lights.end()) sun = lit->lights.insert(sun, defaultSun(*daylight));
    sun->intensity *= scene::sunTransmittance(-sun->direction.y);
    sun->visible = true;
    if (sun->intensity == glm::vec3(0.0f)) lit->lights.erase(sun);
    return lit;
}

Image paintDefaultSky() {
    const scene::PunctualLight sun = defaultSun({});
    return scene::paintSky(-sun.direction.y, sun.intensity);
}

RenderSettings SkyPainter::apply(const scene::World& world, RenderSettings settings) {
    const std::optional<Daylight> daylight = daylightOf(settings);
    if (!daylight) return settings;
    const auto own = firstSunOf(world);
    const scene::PunctualLight sun = own != world.lights.end() ? *own : defaultSun(*daylight);
    settings.environmentRotationDegrees =
        -glm::degrees(std::atan2(-sun.direction.z, -sun.direction.x));
    if (own == world.lights.end()) return settings;
    if (!map_ || muSun_ != -sun.direction.y || lux_ != sun.intensity) {
        map_ = std::make_shared<Image>(scene::paintSky(-sun.direction.y, sun.intensity));
        muSun_ = -sun.direction.y;
        lux_ = sun.intensity;
    }
    settings.environment = map_;
    return settings;
}

}  // namespace raypool::api
