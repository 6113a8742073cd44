#pragma once

#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool::api {

// What release 0.1 rendered otherwise under the same settings, as phrases such as "solid glass".
// Samples that it stored may be added to only if there is nothing. Searching a large scene for
// faces in one place takes seconds, so that is done only if nothing else differs and the picture
// `goesOn` from earlier samples. Otherwise such a scene is taken to have some.
std::vector<std::string> correctionsSinceFirstRelease(const Scene& scene, const Camera& camera,
                                                      const RenderSettings& settings,
                                                      bool goesOn = true);

}  // namespace raypool::api
