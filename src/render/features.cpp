#include "render/features.hpp"

#include "pack/features.hpp"
#include "pack/layout.hpp"
#include "render/device_environment.hpp"

namespace raypool::render {
namespace {

bool isBlack(const Image& map) {
    for (size_t i = 0; i < map.rgba.size(); ++i) {
        if (i % 4 != 3 && map.rgba[i] > 0) return false;
    }
    return true;
}

}  // namespace

interop::Features featuresOfPicture(interop::Features offered, const RenderSettings& settings) {
    using namespace interop;
    // The ground is lit by light samples alone.
    if (settings.sampling == Sampling::Bsdf && !settings.ground) offered.z &= ~kSamplesLights.z;
    const Aovs& aovs = settings.aovs;
    const bool shadowsPassGlass =
        hasAny(offered, kHasGlass) && (hasAny(offered, kHasPunctualLights) || settings.ground);
    return offered | onlyIf(shadowsPassGlass, kShadowsPassGlass) |
           onlyIf(aovs.baseColor || aovs.normal || aovs.depth || aovs.id, kWritesAovs) |
           onlyIf(aovs.guides || settings.denoise || aovs.position || aovs.flow, kWritesAovs) |
           onlyIf(aovs.roughness || aovs.metallic, kWritesAovs | kWritesRoughness) |
           onlyIf(settings.transparent || settings.ground, kWritesBackgrounds) |
           onlyIf(settings.ground, kHasGround) |
           onlyIf(settings.ground && settings.groundReflection > 0, kGroundReflects) |
           onlyIf(settings.floor.has_value(), kHasFloor | kHasSpecular);
}

interop::Features forecastFeatures(const scene::World& world, const pack::Options& options,
                                   const RenderSettings& settings) {
    using namespace interop;
    Features offered = pack::featuresOf(world);
    offered |= onlyIf(hasAny(offered, kHasEmitters), kSamplesLightTree) |
               onlyIf(!pack::layOut(world, options).isFlat(), kHasInstances);
    for (const scene::PunctualLight& light : world.lights) {
        const bool isSun = light.kind == scene::LightKind::Directional;
        if (light.intensity != glm::vec3(0.0f)) offered |= isSun ? kSamplesSuns : kSamplesLightTree;
    }
    const Image& map = *settings.environment;
    offered |= onlyIf(map.width > 1 || map.height > 1, kHasEnvironmentMap) |
               onlyIf(wouldSampleEnvironment(settings) && !isBlack(map), kSamplesEnvironment);
    return featuresOfPicture(offered, settings);
}

}  // namespace raypool::render
