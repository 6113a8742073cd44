#pragma once

#include <optional>

#include "interop/lights.h"
#include "raypool/image.hpp"
#include "scene/world.hpp"

namespace raypool::pack {

struct Sun {
    glm::dvec3 direction;  // towards it
    double radius = 0;     // in radians

    bool operator==(const Sun&) const = default;
};

// The small spot of an environment map that gives a good part of its light, if there is one.
std::optional<Sun> sunOf(const Image& map);

// `sun` is a map's, and `turns` is as in interop::EnvironmentLight.
Sun rotated(Sun sun, double turns);

// The world's brightest directional light, if it has one.
std::optional<Sun> sunOf(const scene::World& world);

// The flat mirrors that would reflect the most of `sun`, in the space that is less `centre`. Only
// small meshes are searched. One that is missed keeps its fireflies, and its right mean.
interop::SunMirrors findSunMirrors(const scene::World& world, const glm::dvec3& centre,
                                   const Sun& sun);

}  // namespace raypool::pack
