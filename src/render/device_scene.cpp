#include "render/device_scene.hpp"

#include <utility>

#include "core/workers.hpp"
#include "interop/features.h"
#include "pack/albedos.hpp"
#include "pack/appearance.hpp"
#include "pack/features.hpp"
#include "pack/view.hpp"

namespace raypool::render {

DeviceScene::DeviceScene(gpu::Queue& queue, device_bvh::Builder& builder, const scene::World& world,
                         pack::Options options)
    : features_(pack::featuresOf(world)) {
    startWorkers();
    options.softwareDevice = queue.device().adapter().isSoftware();
    build_ = std::make_unique<BvhBuild>(queue, builder, world,
                                        pack::placeGeometry(world, features_, options), options);
    const pack::Geometry& geometry = build_->geometry();
    const pack::Lights& lights = build_->lights();
    const pack::Appearance appearance = pack::packAppearance(world);
    extent_ = geometry.extent;
    if (!geometry.placements.empty()) features_ |= interop::kHasInstances;
    if (!lights.quadtrees.empty()) features_ |= interop::kHasEmitterPatches;

    const auto upload = [&](const auto& array, std::string_view contents) -> uint64_t {
        return array.empty() ? 0 : buffers_.emplace_back(queue.upload(array, contents)).address();
    };
    frame_.geometry = {
        .placements = upload(geometry.placements, "the scene's instances"),
        .normals = upload(geometry.attributes.normals, "the scene's normals"),
        .tangents = upload(geometry.attributes.tangents, "the scene's tangents"),
        .firstUvs = upload(geometry.attributes.uvs[0], "the scene's texture coordinates"),
        .secondUvs = upload(geometry.attributes.uvs[1], "the scene's texture coordinates"),
        .colors = upload(geometry.attributes.colors, "the scene's vertex colours"),
    };
    frame_.appearance = {
        .materials = upload(appearance.materials, "the scene's materials"),
        .layers = upload(appearance.layers, "the scene's materials"),
        .textures = upload(appearance.textures, "the scene's samplers"),
        .texels = upload(appearance.texels, "the scene's textures"),
    };
    if (features_ & interop::kHasSpecular) {
        frame_.appearance.albedos = upload(pack::albedoTable(), "the albedo table");
    }
    frame_.lights = {
        .nodes = upload(lights.nodes, "the scene's light tree"),
        .patches = upload(lights.patches, "the scene's light tree"),
        .quadtrees = upload(lights.quadtrees, "the scene's light tree"),
        .punctual = upload(lights.punctual, "the scene's lamps"),
        .suns = upload(lights.suns, "the scene's lamps"),
        .leafCount = lights.leafCount,
        .sunCount = static_cast<uint32_t>(lights.suns.size()),
    };
}

void DeviceScene::finish() {
    if (!build_) return;
    SceneBvh tree = std::move(*std::exchange(build_, nullptr)).finish();
    const auto keep = [&](gpu::Buffer& buffer) {
        return buffers_.emplace_back(std::move(buffer)).address();
    };
    frame_.geometry.nodes = keep(tree.arrays.nodes);
    frame_.geometry.triangles = keep(tree.arrays.triangles);
    frame_.geometry.vertices = keep(tree.arrays.vertices);
    if (tree.lightSources.handle()) frame_.lights.sources = keep(tree.lightSources);
    bvhStats_ = tree.stats;
}

uint32_t DeviceScene::featuresFor(const RenderSettings& settings,
                                  const StagedEnvironment& environment) const {
    uint32_t features = features_ | samplingFeatures(settings, environment);
    if (!environment.isUniform()) features |= interop::kHasEnvironmentMap;
    const Aovs& aovs = settings.aovs;
    if (aovs.baseColor || aovs.normal || aovs.depth || aovs.id) features |= interop::kWritesAovs;
    if (settings.transparent || settings.ground) features |= interop::kWritesBackgrounds;
    if (settings.ground) features |= interop::kHasGround;
    return features;
}

Staging DeviceScene::stage(const Camera& camera, const RenderSettings& settings,
                           const StagedEnvironment& environment) {
    finish();
    Staging staging{frame_, featuresFor(settings, environment)};
    if (pack::isDistorted(camera)) staging.features |= interop::kHasDistortion;
    staging.frame.view = pack::packView(camera, settings, extent_.centre);
    staging.frame.transport = pack::packTransport(settings, extent_);
    staging.frame.environment = environment.onDevice;
    return staging;
}

// The ground is lit by light samples alone.
uint32_t DeviceScene::samplingFeatures(const RenderSettings& settings,
                                       const StagedEnvironment& environment) const {
    if (settings.sampling == Sampling::Bsdf && !settings.ground) return 0;
    return (frame_.lights.leafCount > 0 ? interop::kSamplesLightTree : 0) |
           (frame_.lights.sunCount > 0 ? interop::kSamplesSuns : 0) |
           (environment.isSampled ? interop::kSamplesEnvironment : 0);
}

}  // namespace raypool::render
