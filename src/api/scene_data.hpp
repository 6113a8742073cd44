#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "raypool/scene.hpp"
#include "scene/world.hpp"

namespace raypool {
namespace api {

struct Contents;
struct Composition;

// A scene that was built in memory. Throws InvalidInput unless `world` is valid. It must have no
// deformations.
Scene sceneFromWorld(scene::World world);

}  // namespace api

// Each answer is found at its first call, on any thread, and lasts until the scene is edited.
struct Scene::Data {
    // Validated. It may hold deformations, and takes time only for each instance and material.
    const scene::World& world() const;
    // The same with the deformations applied; that very world, if it has none.
    const scene::World& posedWorld() const;

    // This measures the posed world, so it is too slow for every frame of an animation.
    const SceneInfo& info() const;

    bool hasLights() const;
    bool hasAddedLights() const;  // that are no file's

    // What release 0.1 read or placed otherwise, as phrases. The two flags are further differences,
    // which show only from an orbit and only with a ground. They measure, as info() does.
    const std::vector<std::string>& corrections() const;
    bool framingMoved() const;
    bool groundMoved() const;

    // The same for a scene, its copies, and all that `with` and edits make of them.
    uint64_t lineage() const;

    const api::Composition& composition() const;

    scene::Shared<api::Contents> contents;
};

}  // namespace raypool
