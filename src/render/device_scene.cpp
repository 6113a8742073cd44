#include "render/device_scene.hpp"

#include <cmath>

#include "interop/features.h"
#include "pack/appearance.hpp"
#include "pack/emitters.hpp"
#include "pack/features.hpp"
#include "pack/geometry.hpp"
#include "pack/sky.hpp"
#include "pack/specular_albedos.hpp"
#include "pack/view.hpp"

namespace raypool::render {

DeviceScene::DeviceScene(gpu::Queue& queue, const scene::World& world)
    : queue_(queue), features_(pack::featuresOf(world)) {
    const pack::Geometry geometry = pack::packGeometry(world, features_);
    pack::Appearance appearance = pack::packAppearance(world);
    const pack::Emitters emitters = pack::packEmitters(geometry.triangles, appearance.materials);
    centre_ = geometry.centre;
    radius_ = geometry.radius;

    const auto upload = [&](const auto& array, std::string_view contents) -> uint64_t {
        return array.empty() ? 0 : buffers_.emplace_back(queue.upload(array, contents)).address();
    };
    frame_.geometry = {
        .nodes = upload(geometry.nodes, "the scene's tree"),
        .triangles = upload(geometry.triangles, "the scene's triangles"),
        .vertices = upload(geometry.vertices, "the scene's vertex indices"),
        .normals = upload(geometry.normals, "the scene's normals"),
        .tangents = upload(geometry.tangents, "the scene's tangents"),
        .firstUvs = upload(geometry.uvs[0], "the scene's texture coordinates"),
        .secondUvs = upload(geometry.uvs[1], "the scene's texture coordinates"),
        .colors = upload(geometry.colors, "the scene's vertex colours"),
    };
    frame_.appearance = {
        .materials = upload(appearance.materials, "the scene's materials"),
        .textures = upload(appearance.textures, "the scene's samplers"),
        .texels = upload(appearance.texels, "the scene's textures"),
    };
    if (features_ & interop::kHasSpecular) {
        frame_.appearance.specularAlbedos = upload(pack::specularAlbedos(), "the albedo table");
    }
    frame_.emitters = {
        .triangles = upload(emitters.triangles, "the scene's emitters"),
        .table = upload(emitters.table, "the scene's emitters"),
        .count = static_cast<uint32_t>(emitters.table.size()),
    };
}

void DeviceScene::uploadSky(const Environment& environment) {
    environment_.reset();
    const pack::Sky sky = pack::packSky(*environment);
    skyTexels_ = queue_.upload(sky.texels, "the environment");
    skyTable_ = queue_.upload(sky.table, "the environment's sampling table");
    frame_.sky = {.texels = skyTexels_.address(),
                  .table = skyTable_.address(),
                  .size = sky.size,
                  .cells = sky.cells};
    environment_ = environment;
}

Staging DeviceScene::stage(const Camera& camera, const RenderSettings& settings) {
    if (settings.environment != environment_) uploadSky(settings.environment);
    Staging staging{frame_, features_};
    staging.frame.view = pack::packView(camera, settings, centre_);
    staging.frame.transport = pack::packTransport(settings, radius_);

    interop::Sky& sky = staging.frame.sky;
    const std::vector<float>& rgba = environment_->rgba;
    const bool isUniform = sky.size == glm::uvec2(1);
    sky.scale = settings.environmentStrength *
                (isUniform ? glm::vec3(rgba[0], rgba[1], rgba[2]) : glm::vec3(1.0f));
    sky.rotationTurns =
        static_cast<float>(std::fmod(settings.environmentRotationDegrees, 360.0) / 360);
    if (!isUniform) staging.features |= interop::kHasSkyMap;

    if (settings.sampling != Sampling::Bsdf) {
        if (frame_.emitters.count > 0) staging.features |= interop::kSamplesEmitters;
        // The BSDF's own samples are already the best for a uniform sky.
        const bool paysToSample = !isUniform || settings.sampling == Sampling::Light;
        const bool shines = skyTable_.bytes() > 0 && settings.environmentStrength > 0;
        if (shines && paysToSample) staging.features |= interop::kSamplesSky;
    }
    return staging;
}

}  // namespace raypool::render
