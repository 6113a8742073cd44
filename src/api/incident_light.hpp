#pragma once

#include <optional>

#include "reference/stage.hpp"

// A rough and quick transport for the light meter: light is grey, surfaces are matte, and glass
// lets rays straight through.
namespace raypool::api {

// The light that falls on a point, as the radiance of a white matte surface there.
struct IncidentLight {
    double own = 0;          // from the scene's punctual lights and emitters
    double sharp = 0;        // the part of `own` that comes straight from small lights
    double environment = 0;  // at strength 1
};

double luminanceOf(const reference::Rgb& color);

// The first surface on `ray` that does not let it through.
std::optional<reference::Point> firstOpaqueHit(reference::Stage& stage, reference::Ray ray,
                                               reference::RayKind kind,
                                               double maxDistance = reference::kInfinity);

// Adds one path's estimate, for the side of `point` that `view` points to.
void addIncidentLight(reference::Stage& stage, reference::Point point, glm::dvec3 view,
                      IncidentLight& sum);

}  // namespace raypool::api
