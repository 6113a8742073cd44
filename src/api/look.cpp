#include "raypool/look.hpp"

#include <algorithm>

#include "api/checks.hpp"
#include "api/daylight.hpp"
#include "api/default_environment.hpp"
#include "api/light_meter.hpp"
#include "api/look_rules.hpp"
#include "api/scene_data.hpp"
#include "image/pixels.hpp"

namespace raypool {
namespace {

constexpr const char* kShutInWarning =
    "no light gets in: the camera sees through the backs of single-sided faces, which still cast "
    "shadows. Flip or remove that shell, or put a light inside it with ‹area-light›";

bool isAllUnlit(const scene::World& world) {
    bool any = false;
    for (const scene::Instance& instance : world.instances) {
        if (instance.isProp) continue;
        if (!world.materials[instance.material].unlit) return false;
        any = true;
    }
    return any;
}

api::Subject subjectOf(const SceneInfo& scene, std::span<const Camera> cameras) {
    const auto isInside = [&](const Camera& camera) {
        return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
            return camera.eye[axis] > scene.boundsMin[axis] &&
                   camera.eye[axis] < scene.boundsMax[axis];
        });
    };
    const bool mostAreInside = 2 * std::ranges::count_if(cameras, isInside) > std::ssize(cameras);
    return mostAreInside ? api::Subject::Place : api::Subject::Model;
}

// For a scene with lights of its own, from readings in the studio.
void chooseEnvironment(const Scene& scene, std::span<const Camera> cameras,
                       const RenderSettings& studio, std::span<const api::Reading> readings,
                       Look& look) {
    // Cameras that see nothing yet say nothing, so the whole model is judged.
    std::vector<api::Reading> whole;
    if (readings.empty()) {
        const Camera orbit = scene.frame({}, 1.0 * studio.width / studio.height);
        readings = whole = api::meterLight(scene.data().posedWorld(), {&orbit, 1}, studio);
    }
    if (readings.empty() || !api::needsStudio(readings, subjectOf(scene.info(), cameras))) {
        look.environment = api::blackEnvironment();
    } else if (look.environmentStrength == 1) {
        look.environmentStrength = api::studioStrengthFor(readings);
    }
}

// A strength that the user gave must show. So the exposure makes up only for light that is wrong
// both with it and without it.
float exposureBeside(std::span<const api::Reading> readings, float givenStrength) {
    const float with = api::exposureFor(readings, givenStrength);
    const float without = api::exposureFor(readings, 1);
    return std::clamp(0.0f, std::min(with, without), std::max(with, without));
}

}  // namespace

Environment api::blackEnvironment() {
    static const Environment black = uniformEnvironment(0, 0, 0);
    return black;
}

bool api::hasLights(const SceneInfo& scene) {
    return scene.emissiveTriangles > 0 || scene.lamps > 0;
}

Environment api::defaultEnvironment(const Scene& scene) {
    return scene.data().hasLights() ? blackEnvironment() : studioEnvironment();
}

Look chooseLook(const Scene& scene, std::span<const Camera> cameras,
                const RenderSettings& settings) {
    api::checkSettings(settings);
    for (const Camera& camera : cameras) api::checkCamera(camera);
    const Scene::Data& data = scene.data();
    Look look{settings.environment, settings.environmentStrength};
    // Whoever adds a light is lighting the scene, and gets no more than that.
    if (!look.environment && data.hasAddedLights()) look.environment = api::blackEnvironment();
    const bool choosesEnvironment = !look.environment && data.hasLights();
    if (!look.environment) look.environment = studioEnvironment();
    image::checkPixels(*look.environment);
    if (isAllUnlit(data.posedWorld())) {
        look.toneCurve = ToneCurve::None;
        return look;
    }

    RenderSettings metered = settings;
    metered.environment = look.environment;
    // A strength must show in the sky's own sun too, so that is read at 1, as the environment is.
    metered.environmentStrength = 1;
    const auto world = api::worldIn(api::daylightOf(metered), data.posedWorld());
    metered = api::SkyPainter().apply(data.posedWorld(), metered);
    std::vector<api::Reading> readings = api::meterLight(*world, cameras, metered);
    if (choosesEnvironment) chooseEnvironment(scene, cameras, metered, readings, look);
    if (settings.bounces > 0 && api::isShutIn(readings)) look.warning = kShutInWarning;

    const bool isBlack = look.environment == api::blackEnvironment();
    for (api::Reading& reading : readings) {
        if (isBlack) reading.light.environment = 0;
        if (settings.bounces == 0) reading.light = {};
    }
    look.exposureStops = settings.environmentStrength == 1
                             ? api::exposureFor(readings, look.environmentStrength)
                             : exposureBeside(readings, settings.environmentStrength);
    // A model against the sun is dim, but to brighten it would burn out the sky.
    if (api::daylightOf(settings) && !settings.transparent &&
        subjectOf(scene.info(), cameras) == api::Subject::Model) {
        look.exposureStops = std::min(
            look.exposureStops, api::mostExposureBefore(api::meterBackdrop(cameras, metered)));
    }
    return look;
}

}  // namespace raypool
