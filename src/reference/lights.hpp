#pragma once

#include <functional>
#include <optional>

#include "reference/stage.hpp"

namespace raypool::reference {

// Light that would reach a place if nothing were in the way.
struct LightSample {
    glm::dvec3 direction;
    Rgb irradiance;                    // an estimate, on a plane that faces it
    std::optional<double> pdf;         // per solid angle; a light with no size has none
    std::optional<glm::dvec3> source;  // unless it is infinitely far
    std::optional<Point> emitter;
    const scene::PunctualLight* lamp = nullptr;

    bool isPunctual() const { return lamp != nullptr && lamp->kind != scene::LightKind::Area; }
    bool isEnvironment() const { return lamp == nullptr && !emitter; }
};

// Visits samples that add up to an estimate of all direct light at `position`: one of the
// environment, one of the emitters and several of the punctual lights, which spares choosing
// between them.
void sampleLights(Stage& stage, const glm::dvec3& position,
                  const std::function<void(const LightSample&)>& visit);

}  // namespace raypool::reference
