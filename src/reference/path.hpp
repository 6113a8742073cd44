#pragma once

#include <optional>

#include "reference/stage.hpp"

namespace raypool::reference {

// A view that leaves the scene: "Background" in docs/light.md.
struct Escape {
    Rgb weight;  // τ
    glm::dvec3 direction;
    std::optional<glm::dvec3> ground;  // where it meets the ground
};

struct PathResult {
    Rgb radiance{0};  // without the environment that `escape` reaches
    std::optional<Escape> escape;
    std::optional<Hit> firstHit;
};

// One estimate of what arrives against a camera ray.
PathResult tracePath(Stage& stage, const Ray& cameraRay);

}  // namespace raypool::reference
