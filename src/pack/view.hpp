#pragma once

#include <glm/vec3.hpp>

#include "interop/frame.h"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"

namespace raypool::pack {

// Whether its rays need interop::kHasDistortion.
bool isDistorted(const Camera& camera);

// `centre` is the packed geometry's.
interop::View packView(const Camera& camera, uint32_t seed, const glm::dvec3& centre);

interop::Transport packTransport(const RenderSettings& settings, float sceneRadius,
                                 float groundHeight);

}  // namespace raypool::pack
