#pragma once

#include <memory>
#include <optional>

#include "raypool/settings.hpp"
#include "scene/world.hpp"

// Turns skyEnvironment() into a map and a sun that agree, so neither renderer knows of a sky.
namespace raypool::api {

// Above the air, of the sky's own sun, which a scene's first sun replaces.
constexpr float kDefaultSunLux = 4.5f;

// All of a picture's settings that its sun depends on.
struct Daylight {
    float strength = 1;
    float rotationDegrees = 0;

    bool operator==(const Daylight&) const = default;
};

// Nothing, unless the environment is the sky.
std::optional<Daylight> daylightOf(const RenderSettings& settings);

// With its first sun in sight, and dimmed and reddened by the air, or with the sky's own sun if it
// has none. Without `daylight` it is that very world, which must then outlive the result.
std::shared_ptr<const scene::World> worldIn(const std::optional<Daylight>& daylight,
                                            const scene::World& world);

// The sky of the sun that a scene without one is given.
Image paintDefaultSky();

// Keeps the latest map, which a sun that only changes its azimuth can go on using.
class SkyPainter {
public:
    // If the environment is the sky, it becomes the map for `world`, which is not yet in daylight.
    RenderSettings apply(const scene::World& world, RenderSettings settings);

private:
    Environment map_;
    float muSun_ = 0;
    glm::vec3 lux_{0.0f};
};

}  // namespace raypool::api
