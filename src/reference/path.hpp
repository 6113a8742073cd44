#pragma once

#include <cstdint>

#include "raypool/settings.hpp"
#include "reference/emitters.hpp"
#include "reference/geometry.hpp"
#include "reference/intersector.hpp"
#include "reference/random.hpp"
#include "reference/sky.hpp"

namespace raypool::reference {

// All that a path depends on, besides its ray and its random numbers.
struct Stage {
    const Geometry& geometry;
    const Intersector& intersector;
    const Emitters& emitters;
    const Sky& sky;
    const RenderSettings& settings;
};

struct PathResult {
    Rgb radiance{0};
    uint32_t rays = 0;
};

// One estimate of the light that arrives against a camera ray, which starts relative to the anchor.
PathResult tracePath(const Stage& stage, Ray ray, Random& random);

}  // namespace raypool::reference
