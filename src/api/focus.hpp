#pragma once

#include "raypool/renderer.hpp"

namespace raypool::api {

// If `camera` has an f-stop but no distance of focus, focuses it on the surface at the picture's
// centre, or on the scene's centre where there is none. `renderer` then needs a restart.
void focusOnCentre(Camera& camera, Renderer& renderer, const SceneInfo& scene,
                   RenderSettings settings);

}  // namespace raypool::api
