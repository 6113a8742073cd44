#pragma once

#include <glm/vec3.hpp>

#include "interop/frame.h"
#include "raypool/camera.hpp"
#include "raypool/settings.hpp"

namespace raypool::pack {

// `centre` is the packed geometry's.
interop::View packView(const Camera& camera, const RenderSettings& settings,
                       const glm::dvec3& centre);

interop::Transport packTransport(const RenderSettings& settings, float sceneRadius);

}  // namespace raypool::pack
