#pragma once

#include <memory>
#include <string>
#include <vector>

#include "raypool/scene.hpp"
#include "scene/overrides.hpp"
#include "scene/world.hpp"

namespace raypool {
namespace api {

struct SceneSource;

// A scene that was built in memory. Throws InvalidInput unless `world` is valid.
Scene sceneFromWorld(scene::World world);

}  // namespace api

struct Scene::Data {
    scene::World world;  // validated
    SceneInfo info;

    // With the world's meshes and bitmaps, these are the file as it was read.
    std::shared_ptr<const api::SceneSource> source;
    std::vector<scene::VertexFrames> unusedFrames;

    std::vector<std::string> corrections;  // the importer's
};

}  // namespace raypool
