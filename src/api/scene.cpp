#include "raypool/scene.hpp"

#include <fmt/core.h>

#include <utility>

#include "api/checks.hpp"
#include "api/scene_bounds.hpp"
#include "api/scene_data.hpp"
#include "api/scene_options.hpp"
#include "import/import.hpp"
#include "import/tangents.hpp"
#include "raypool/error.hpp"
#include "scene/light_units.hpp"
#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/overrides.hpp"
#include "scene/pose.hpp"
#include "scene/staging.hpp"
#include "scene/validate.hpp"
#include "scene/vectors.hpp"

namespace raypool {

struct api::SceneSource {
    importer::Imported file;
    std::string path;  // empty if it was built in memory
    std::optional<float> clayAlbedo;
    bool confined = false;
    float lightScale = 1;  // chosen once, so that every pose and variant has the same
    uint64_t serial = scene::nextSerial();
};

namespace {

using api::SceneSource;

SceneInfo describeFile(const importer::Imported& file) {
    SceneInfo info{.format = file.format,
                   .sceneCount = file.sceneCount,
                   .sceneIndex = file.sceneIndex,
                   .ignored = file.ignored,
                   .warnings = file.warnings,
                   .sideFiles = file.sideFiles};
    for (const scene::Variant& variant : file.variants) info.variants.push_back(variant.name);
    for (const scene::Clip& clip : file.rig.clips) {
        info.animations.push_back({clip.name, clip.seconds});
    }
    return info;
}

void describeWorld(const scene::World& world, SceneInfo& info) {
    info.triangles = scene::countTriangles(world);
    info.emissiveTriangles = scene::countEmissiveTriangles(world);
    info.meshes = static_cast<uint32_t>(world.meshes.size());
    info.instances = static_cast<uint32_t>(world.instances.size());
    info.materials = static_cast<uint32_t>(world.materials.size());
    info.textures = static_cast<uint32_t>(world.bitmaps.size());
    info.lamps = static_cast<uint32_t>(world.lights.size());
    info.cameras = world.cameras;
}

void dress(Scene::Data& data, const LoadOptions& options) {
    scene::World& world = data.staged;
    if (const scene::Variant* variant = api::chooseVariant(data.source->file.variants, options)) {
        scene::applyVariant(world, *variant);
    }
    if (options.flatShading) scene::makeFlatShaded(world);
    if (!options.sceneLights) scene::turnLightsOff(world);
    data.described.lightScale =
        options.lightScale.value_or(world.lights.empty() ? 1 : data.source->lightScale);
    for (scene::PunctualLight& lamp : world.lights) lamp.intensity *= data.described.lightScale;
}

void place(Scene::Data& data, const scene::Fit& fit, const LoadOptions& options) {
    glm::dvec3 centre = fit.centre;
    if (options.normalize != Normalize::None || options.normalization) {
        scene::applyFit(data.staged, fit);
        data.described.normalizeScale = fit.scale;
        data.described.normalizeOffset = scene::toVector3(0.0 - centre);
        centre = glm::dvec3(0.0);
    }
    if (options.spinDegrees != 0) scene::spin(data.staged, centre, options.spinDegrees);
    scene::addSuns(data.staged, options.suns);
    scene::addAreaLights(data.staged, options.areaLights, centre);
    data.addsLights = !options.suns.empty() || !options.areaLights.empty();
}

// Applies the options to the world at rest.
Scene stage(const std::shared_ptr<const SceneSource>& source, const LoadOptions& options) try {
    const importer::Imported& file = source->file;
    Scene::Data data{file.world, describeFile(file), source, file.corrections, source->serial};
    scene::World& world = data.staged;
    const scene::Fit fit = api::fitAtRest(data, options);

    api::animate(world, file.rig, options, data.phrases);
    world = scene::baked(std::move(world));
    scene::validate(world);
    scene::Rig none;
    if (!file.rig.deformers.empty()) importer::generateMissingTangents(world, none, file.variants);
    dress(data, options);
    place(data, fit, options);
    scene::validatePlacement(world);

    describeWorld(world, data.described);
    api::measureBounds(data);
    std::erase_if(world.lights, [](const scene::PunctualLight& lamp) {
        return lamp.intensity == glm::vec3(0.0f);
    });
    return Scene(std::make_shared<Scene::Data>(std::move(data)));
} catch (const Error& error) {
    if (source->path.empty()) throw;
    throw Error(error.code(), fmt::format("{}: {}", source->path, error.what()));
}

Scene stageFirst(importer::Imported file, std::string path, const LoadOptions& options) {
    const float lightScale = scene::chooseLightScale(file.world, file.generator);
    if (options.clayAlbedo) scene::makeClay(file.world, file.rig, *options.clayAlbedo);
    return stage(
        std::make_shared<SceneSource>(SceneSource{std::move(file), std::move(path),
                                                  options.clayAlbedo, options.confine, lightScale}),
        options);
}

}  // namespace

Scene api::sceneFromWorld(scene::World world) {
    scene::validate(world);
    return stageFirst({.world = std::move(world)}, "", {});
}

Scene::Scene(std::shared_ptr<Data> data) : data_(std::move(data)) {}

Scene Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
    api::checkLoadOptions(options);
    const importer::Options reading{options.sceneIndex, /*textures=*/!options.clayAlbedo,
                                    options.confine, options.allowedFolders};
    return stageFirst(importer::importScene(path, reading), path.string(), options);
}

Scene Scene::with(const LoadOptions& options) const {
    api::checkLoadOptions(options);
    const SceneSource& source = *data_->source;
    if (options.sceneIndex.value_or(info().sceneIndex) != info().sceneIndex ||
        options.clayAlbedo != source.clayAlbedo || (options.confine && !source.confined)) {
        throw Error(ErrorCode::InvalidArgument,
                    "another scene index, clay or confinement needs the file to be loaded again");
    }
    return stage(data_->source, options);
}

const SceneInfo& Scene::info() const {
    return data_->described;
}

const std::vector<Camera>& Scene::cameras() const {
    return data_->staged.cameras;
}

Camera Scene::frame(const Orbit& orbit, double aspectRatio) const {
    api::checkOrbit(orbit, aspectRatio);
    return scene::frameOrbit(data_->staged, orbit, aspectRatio);
}

}  // namespace raypool
