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

    // What release 0.1 read or placed otherwise, as phrases. The two flags are further differences,
    // which show only from an orbit and only with a ground.
    std::vector<std::string> corrections;
    bool framingMoved = false;
    bool groundMoved = false;

    bool hasAddedLights = false;  // from the options, not the file
};

}  // namespace raypool
