#pragma once

#include <cstdint>

#include "raypool/settings.hpp"
#include "reference/emitters.hpp"
#include "reference/environment_light.hpp"
#include "reference/floor.hpp"
#include "reference/geometry.hpp"
#include "reference/intersector.hpp"
#include "reference/random.hpp"

namespace raypool::reference {

// A ray passes this many panes or faces of clear glass in a row, and ends at the next.
constexpr uint32_t kMostPanes = 64;

// All that one sample works with. Its rays start relative to the geometry's anchor.
struct Stage {
    const Geometry& geometry;
    const Intersector& intersector;
    const Emitters& emitters;
    const EnvironmentLight& environment;
    const RenderSettings& settings;
    std::optional<double> groundHeight;
    Random random;
    uint32_t rays = 0;

    std::optional<Hit> trace(const Ray& ray, RayKind kind, double maxDistance = kInfinity) {
        ++rays;
        const std::optional<Hit> hit = intersector.firstHit(ray, kind, random, maxDistance);
        return geometry.floor ? withFloor(geometry, ray, maxDistance, hit) : hit;
    }
};

}  // namespace raypool::reference
