#pragma once

#include "api/scene_data.hpp"
#include "scene/staging.hpp"

// Measures a scene as it is staged. Release 0.1 also counted corners that cannot be seen, so each
// of these notes in `data` where that gave another answer.
namespace raypool::api {

// The centre and the scale that the options need. The world must be at rest, so that all poses
// agree.
scene::Fit fitAtRest(Scene::Data& data, const LoadOptions& options);

// Sets the bounds in data.info, once the world is in place and has its outlines.
void measureBounds(Scene::Data& data);

}  // namespace raypool::api
