// Loading a scene, and applying options to it.
#include "raypool/scene.hpp"

#include <algorithm>
#include <utility>

#include "api/checks.hpp"
#include "api/scene/options.hpp"
#include "api/scene/parts.hpp"
#include "api/scene/shaping.hpp"
#include "api/scene_data.hpp"
#include "api/scene_file/load.hpp"
#include "raypool/scene_file.hpp"
#include "scene/orbit.hpp"
#include "scene/validate.hpp"

namespace raypool {

Scene api::sceneFromWorld(scene::World world) {
    scene::validate(world);
    Source source = sourceOf({.world = std::move(world)});
    source.makesTangents = false;
    return sceneOfContents(contentsOfFile(std::make_shared<const Source>(std::move(source)), {}));
}

Asset::Asset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Asset Asset::load(const std::filesystem::path& path, const LoadOptions& options) {
    if (options.spinDegrees != 0 || !options.suns.empty() || !options.areaLights.empty() ||
        !options.lights.empty()) {
        throw Error(ErrorCode::InvalidArgument,
                    "an asset takes no spinDegrees, suns, areaLights or lights; turn its object, "
                    "and add lights to the scene");
    }
    if (isSceneFile(path) || !options.additions.empty())
        throw Error(ErrorCode::InvalidArgument, "an asset is one model, and no scene file");
    LoadOptions forAnyMaterial = options;
    forAnyMaterial.spareUvs = true;
    return Asset(std::make_shared<const Data>(Data{Scene::load(path, forAnyMaterial)}));
}

const SceneInfo& Asset::info() const {
    return data_->alone.info();
}

Scene::Scene() : data_(std::make_shared<Data>()) {}

Scene::Scene(std::shared_ptr<Data> data) : data_(std::move(data)) {}

Scene Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
    api::checkLoadOptions(options);
    if (isSceneFile(path) || !options.additions.empty()) return api::loadSceneFile(path, options);
    return api::sceneOfContents(api::contentsOfFile(api::readSource(path, options), options));
}

Scene Scene::with(const LoadOptions& options) const {
    api::checkLoadOptions(options);
    api::Contents contents = *data_->contents;
    api::applyOptions(contents, options);
    return api::sceneOfContents(std::move(contents));
}

const LoadOptions& Scene::options() const {
    return data_->contents->options;
}

bool Scene::isEdited() const {
    const api::Contents& contents = *data_->contents;
    const auto isPatched = [](const auto& entry) { return entry.second.patch != nullptr; };
    const auto isChanged = [](const auto& entry) { return entry.second != api::NodeEdit{}; };
    return contents.isComposed() || contents.groups.front()->isPosedApart ||
           std::ranges::any_of(*contents.materials, isPatched) ||
           std::ranges::any_of(contents.groups.front()->edits, isChanged);
}

const SceneInfo& Scene::info() const {
    return data_->info();
}

const std::vector<Camera>& Scene::cameras() const {
    return data_->world().cameras;
}

Camera Scene::frame(const Orbit& orbit, double aspectRatio) const {
    api::checkOrbit(orbit, aspectRatio);
    return scene::frameOrbit(data_->posedWorld(), orbit, aspectRatio);
}

}  // namespace raypool
