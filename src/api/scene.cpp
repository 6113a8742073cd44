#include "raypool/scene.hpp"

#include <utility>

#include "api/checks.hpp"
#include "api/scene_data.hpp"
#include "import/import.hpp"
#include "scene/measure.hpp"
#include "scene/orbit.hpp"
#include "scene/overrides.hpp"
#include "scene/validate.hpp"

namespace raypool {
namespace {

Scene makeScene(importer::Imported imported) {
    const scene::World& world = imported.world;
    Bounds bounds = scene::worldBounds(world);
    if (bounds.empty()) bounds.grow(glm::vec3(0));
    SceneInfo info{
        .format = std::move(imported.format),
        .sceneCount = imported.sceneCount,
        .sceneIndex = imported.sceneIndex,
        .triangles = scene::countTriangles(world),
        .emissiveTriangles = scene::countEmissiveTriangles(world),
        .meshes = static_cast<uint32_t>(world.meshes.size()),
        .instances = static_cast<uint32_t>(world.instances.size()),
        .materials = static_cast<uint32_t>(world.materials.size()),
        .textures = static_cast<uint32_t>(world.bitmaps.size()),
        .boundsMin = {bounds.lo.x, bounds.lo.y, bounds.lo.z},
        .boundsMax = {bounds.hi.x, bounds.hi.y, bounds.hi.z},
        .cameras = world.cameras,
        .ignored = std::move(imported.ignored),
        .warnings = std::move(imported.warnings),
        .sideFiles = std::move(imported.sideFiles),
    };
    return Scene(
        std::make_shared<Scene::Data>(Scene::Data{std::move(imported.world), std::move(info)}));
}

}  // namespace

Scene api::sceneFromWorld(scene::World world) {
    scene::validate(world);
    return makeScene({.world = std::move(world)});
}

Scene::Scene(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Scene Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
    api::checkLoadOptions(options);
    importer::Imported imported = importer::importScene(
        path, {.sceneIndex = options.sceneIndex, .textures = !options.clayAlbedo});
    if (options.clayAlbedo) scene::makeClay(imported.world, *options.clayAlbedo);
    if (options.flatShading) scene::makeFlatShaded(imported.world);
    return makeScene(std::move(imported));
}

const SceneInfo& Scene::info() const {
    return data_->info;
}

Camera Scene::frame(const Orbit& orbit, double aspectRatio) const {
    api::checkOrbit(orbit, aspectRatio);
    return scene::frameOrbit(data_->world, orbit, aspectRatio);
}

}  // namespace raypool
