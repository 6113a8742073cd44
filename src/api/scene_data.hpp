#pragma once

#include "raypool/scene.hpp"
#include "scene/world.hpp"

namespace raypool {

struct Scene::Data {
    scene::World world;  // validated
    SceneInfo info;
};

namespace api {

// A scene that was built in memory. Throws InvalidInput unless `world` is valid.
Scene sceneFromWorld(scene::World world);

}  // namespace api
}  // namespace raypool
