#pragma once

#include <array>
#include <glm/mat3x3.hpp>

#include "apps/viewer/projection.hpp"
#include "raypool/scene.hpp"

namespace raypool::viewer {

// In the order of LightType.
inline constexpr std::array kLightNames{"Point", "Spot", "Sun", "Area"};

// A key light, above and to the left of the camera, for what that looks at. It stays inside any
// room, and is about as bright as the picture's exposure suits. This casts rays.
Light keyLight(LightType type, const Scene& scene, const Camera& camera, float exposureStops);

// Along its width, along its height, and away from its target.
glm::dmat3 axesOf(const Light& light);

// As `transform` in selection.hpp.
Light transformed(Light light, const glm::dmat4& motion, bool isAtTarget);

// The same light as another type, with about the same effect at its target.
Light asType(Light light, LightType type);

}  // namespace raypool::viewer
