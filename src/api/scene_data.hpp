#pragma once

#include <memory>
#include <string>
#include <vector>

#include "raypool/scene.hpp"
#include "scene/world.hpp"

namespace raypool {
namespace api {

struct SceneSource;

// A scene that was built in memory. Throws InvalidInput unless `world` is valid.
Scene sceneFromWorld(scene::World world);

}  // namespace api

struct Scene::Data {
    // Validated. It may hold deformations.
    const scene::World& world() const { return staged; }
    // The same with none.
    const scene::World& posedWorld() const { return staged; }
    const SceneInfo& info() const { return described; }

    // What release 0.1 read or placed otherwise, as phrases. The two flags are further differences,
    // which show only from an orbit and only with a ground.
    const std::vector<std::string>& corrections() const { return phrases; }
    bool framingMoved() const { return movesFraming; }
    bool groundMoved() const { return movesGround; }

    bool hasLights() const { return described.emissiveTriangles > 0 || described.lamps > 0; }
    bool hasAddedLights() const { return addsLights; }  // that are no file's

    // The same for a scene, its copies, and all that `with` and edits make of them.
    uint64_t lineage() const { return serial; }

    scene::World staged;
    SceneInfo described;
    std::shared_ptr<const api::SceneSource> source;
    std::vector<std::string> phrases;
    uint64_t serial = 0;
    bool movesFraming = false;
    bool movesGround = false;
    bool addsLights = false;
};

}  // namespace raypool
