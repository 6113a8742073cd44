#pragma once

#include <optional>

#include "reference/guides.hpp"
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
    Guides guides;  // if the settings have that AOV
};

// One estimate of what arrives against a camera ray. That of the ground's reflection is of the
// kind Scattered, as it meets the backs of faces too.
PathResult tracePath(Stage& stage, const Ray& cameraRay, RayKind kind = RayKind::Camera);

}  // namespace raypool::reference
