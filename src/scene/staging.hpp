#pragma once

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
    Fit inverse() const { return {-scale * centre, 1 / scale}; }
};

// The scale is 1 for None, and for a world that has no size.
Fit findFit(const Extremes& extremes, Normalize shape);

glm::dmat4 fittedFromOriginal(const Fit& fit);

// Cameras, punctual lights and absorption change too, so that each camera's picture stays the same.
void applyFit(World& world, const Fit& fit);
// What that does to a light that was added to the world.
Light fitted(Light light, const Fit& fit);

double metresIn(Units units);

// Turns a file's up axis to +Y, and scales its units to metres.
glm::dmat4 meantFromStored(UpAxis up, Units units);

// Does that to a world, whose cameras keep their pictures as with applyFit.
void applyConventions(World& world, UpAxis up, Units units);

// A turn about the vertical through `centre`, anticlockwise seen from above.
glm::dmat4 spinAbout(const glm::dvec3& centre, double degrees);

// It keeps its intensity, and also its direction if the transform flattens that.
PunctualLight movedLight(PunctualLight light, const glm::dmat4& newFromOld);

void addSun(World& world, const Sun& sun, double angleDegrees = 0);

// Gives all of a file's lights a size.
void sizeLights(World& world, double radius, double sunAngleDegrees);

// A prop with a body and a material of its own. If it is at `target`, it faces down.
void addAreaLight(World& world, const AreaLight& light, const glm::dvec3& target, uint32_t object);

// Whether it is a prop, as a visible area light is.
bool isPanel(const Light& light);

// A valid one. Only a panel takes the `object`.
void addLight(World& world, const Light& light, uint32_t object);

}  // namespace raypool::scene
