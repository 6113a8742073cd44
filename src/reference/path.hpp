#pragma once

#include <optional>

#include "reference/stage.hpp"

namespace raypool::reference {

struct PathResult {
    Rgb radiance{0};  // without the environment that the camera ray itself reaches
    Rgb escaped{0};   // τ, with which the camera ray leaves the scene
    std::optional<Point> firstHit;
};

// One estimate of what arrives against a camera ray.
PathResult tracePath(Stage& stage, const Ray& cameraRay);

}  // namespace raypool::reference
