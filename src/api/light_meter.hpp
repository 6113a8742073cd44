#pragma once

#include <span>
#include <vector>

#include "api/incident_light.hpp"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"
#include "scene/world.hpp"

namespace raypool::api {

// What the meter reads at one point that a camera sees. All values are luminances.
struct Reading {
    IncidentLight light;
    double albedo = 0;
    double gloss = 0;  // the share of the surface that only mirrors or refracts
    double glow = 0;   // what it emits, or its colour if it is unlit
    bool isUnlit = false;
    bool isBehindBackFace = false;  // the camera sees it through the back of a single-sided face
};

// An incident-light meter, such as a photographer holds against the subject: unlike a picture's
// brightness, its readings tell dim light from dark paint. They are spread evenly over the part of
// the pictures that shows the model. `settings` must have an environment.
std::vector<Reading> meterLight(const scene::World& world, std::span<const Camera> cameras,
                                const RenderSettings& settings);

// The luminances of the environment, at strength 1, all over the pictures of an empty scene.
std::vector<double> meterBackdrop(std::span<const Camera> cameras, const RenderSettings& settings);

}  // namespace raypool::api
