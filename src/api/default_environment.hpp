#pragma once

#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool::api {

// Always the same map, so that a restart can tell that nothing has changed.
Environment blackEnvironment();

bool hasLights(const SceneInfo& scene);

// Black if the scene has a light, else the studio. It is a guess at chooseLook's choice that needs
// no meter, and it is what a view that release 0.1 saved was lit by.
Environment defaultEnvironment(const Scene& scene);

}  // namespace raypool::api
