#pragma once

#include <span>

#include "raypool/scene.hpp"
#include "scene/extremes.hpp"
#include "scene/world.hpp"

// Moves a world, and adds lights to it.
namespace raypool::scene {

// What normalizing does to a world: it moves each point p to scale * (p - centre).
struct Fit {
    glm::dvec3 centre{0.0};  // of its bounds
    double scale = 1;

    bool operator==(const Fit&) const = default;
};

// The scale is 1 for None, and for a world that has no size.
Fit findFit(const Extremes& extremes, Normalize shape);

// Cameras, punctual lights and absorption change too, so that each camera's picture stays the same.
void applyFit(World& world, const Fit& fit);

// Turns instances and punctual lights about the vertical through `centre`, anticlockwise seen from
// above.
void spin(World& world, const glm::dvec3& centre, double degrees);

void addSuns(World& world, std::span<const Sun> suns);

// Each is a prop with a material and an object of its own. One at `centre` faces down.
void addAreaLights(World& world, std::span<const AreaLight> lights, const glm::dvec3& centre);

}  // namespace raypool::scene
