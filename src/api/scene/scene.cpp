// Loading a scene, and applying options to its file.
#include "raypool/scene.hpp"

#include <fmt/core.h>

#include <utility>

#include "api/checks.hpp"
#include "api/scene/options.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"
#include "scene/orbit.hpp"
#include "scene/validate.hpp"

namespace raypool {
namespace {

Scene sceneOfContents(api::Contents contents) {
    return Scene(std::make_shared<Scene::Data>(Scene::Data{std::move(contents)}));
}

void takeAddedLights(api::Contents& contents, const LoadOptions& options) {
    scene::World lit;
    for (const AreaLight& light : options.areaLights) {
        const api::Model* file = contents.file();
        scene::addAreaLight(lit, light, file != nullptr ? file->centre : glm::dvec3(0.0), 0);
    }
    scene::validate(lit);
    contents.suns = options.suns;
    contents.areaLights = options.areaLights;
    while (contents.areaLightIds.size() < contents.areaLights.size()) {
        contents.requireRoom(1, 0);
        contents.areaLightIds.push_back(++contents.lastObject);
    }
}

// `contents` is empty, or has `source` as its file.
Scene withFile(api::Contents contents, const std::shared_ptr<const api::Source>& source,
               const LoadOptions& options) try {
    const std::shared_ptr<const api::Model> model = api::stageModel(source, options);
    if (contents.groups.empty()) contents.add({model}, /*isFile=*/true, /*nodesHaveIds=*/true);
    api::Group& file = contents.groups.front().edit();
    file.model = model;
    file.worldFromModel = scene::spinAbout(model->centre, options.spinDegrees);
    file.validate();
    auto& slots = contents.materials.edit();
    for (uint32_t i = 0; i < model->world->materials.size(); ++i) {
        api::MaterialSlot& slot = slots.at(file.firstMaterial + i);
        if (!slot.isChanged) slot.from = model->world;
    }
    takeAddedLights(contents, options);
    Scene made = sceneOfContents(std::move(contents));
    made.data().world();  // a variant may have too many emitters
    return made;
} catch (const Error& error) {
    if (source->path.empty()) throw;
    throw Error(error.code(), fmt::format("{}: {}", source->path, error.what()));
}

Scene loadSceneFile(const std::filesystem::path& path, const LoadOptions& options, bool spareUvs) {
    api::checkLoadOptions(options);
    const importer::Options reading{.sceneIndex = options.sceneIndex,
                                    .textures = !options.clayAlbedo,
                                    .confine = options.confine,
                                    .allowedFolders = options.allowedFolders,
                                    .spareUvs = spareUvs};
    api::Source source = api::sourceOf(importer::importScene(path, reading), options);
    source.path = path.string();
    return withFile({}, std::make_shared<const api::Source>(std::move(source)), options);
}

bool shapesAFile(const LoadOptions& o) {
    return o.sceneIndex.value_or(0) != 0 || o.clayAlbedo || o.flatShading || o.variant ||
           o.animation || o.lightScale || !o.sceneLights || o.normalize != Normalize::None ||
           o.spinDegrees != 0 || o.normalization;
}

}  // namespace

Scene api::sceneFromWorld(scene::World world) {
    scene::validate(world);
    Source source = sourceOf({.world = std::move(world)});
    source.makesTangents = false;
    return withFile({}, std::make_shared<const Source>(std::move(source)), {});
}

Asset::Asset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Asset Asset::load(const std::filesystem::path& path, const LoadOptions& options) {
    if (options.spinDegrees != 0 || !options.suns.empty() || !options.areaLights.empty()) {
        throw Error(ErrorCode::InvalidArgument,
                    "an asset takes no spinDegrees, suns or areaLights; turn its object, and add "
                    "lights to the scene");
    }
    return Asset(
        std::make_shared<const Data>(Data{loadSceneFile(path, options, /*spareUvs=*/true)}));
}

const SceneInfo& Asset::info() const {
    return data_->alone.info();
}

Scene::Scene() : data_(std::make_shared<Data>()) {}

Scene::Scene(std::shared_ptr<Data> data) : data_(std::move(data)) {}

Scene Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
    return loadSceneFile(path, options, /*spareUvs=*/false);
}

Scene Scene::with(const LoadOptions& options) const {
    api::checkLoadOptions(options);
    api::Contents contents = *data_->contents;
    if (contents.file() == nullptr) {
        if (shapesAFile(options)) {
            throw Error(ErrorCode::InvalidArgument,
                        "these options change a loaded file, and the scene has none; give them to "
                        "Asset::load");
        }
        takeAddedLights(contents, options);
        return sceneOfContents(std::move(contents));
    }
    const std::shared_ptr<const api::Source> source = contents.file()->source;
    if (options.sceneIndex.value_or(source->file.sceneIndex) != source->file.sceneIndex ||
        options.clayAlbedo != source->clayAlbedo || (options.confine && !source->confined)) {
        throw Error(ErrorCode::InvalidArgument,
                    "another scene index, clay or confinement needs the file to be loaded again");
    }
    return withFile(std::move(contents), source, options);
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
