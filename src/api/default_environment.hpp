#pragma once

#include "raypool/scene.hpp"
#include "raypool/settings.hpp"

namespace raypool::api {

// What lights a scene whose settings name no environment.
Environment defaultEnvironment(const SceneInfo& scene);

}  // namespace raypool::api
