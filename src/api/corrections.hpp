#pragma once

#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool::api {

// What release 0.1 rendered otherwise under the same settings, as phrases such as "solid glass".
// Samples that it stored may be added to only if there is nothing. A large scene is searched for
// faces in one place only if nothing else differs.
std::vector<std::string> correctionsSinceFirstRelease(const Scene& scene, const Camera& camera,
                                                      const RenderSettings& settings);

}  // namespace raypool::api
