#include "batch/scene_look.hpp"

#include <algorithm>

#include "api/default_environment.hpp"
#include "batch/json.hpp"
#include "batch/shots.hpp"

namespace raypool {

NLOHMANN_JSON_SERIALIZE_ENUM(ToneCurve, {{ToneCurve::Neutral, "neutral"},
                                         {ToneCurve::Agx, "agx"},
                                         {ToneCurve::Aces, "aces"},
                                         {ToneCurve::None, "none"}})

namespace batch {

NLOHMANN_JSON_SERIALIZE_ENUM(SceneLook::Surroundings, {{SceneLook::Surroundings::Given, "given"},
                                                       {SceneLook::Surroundings::Studio, "studio"},
                                                       {SceneLook::Surroundings::None, "none"}})

namespace {

constexpr size_t kViewsLookedAt = 8;

// A spinning object is always lit as in its first view.
std::vector<Camera> camerasToLookFrom(const Job& job, const std::vector<Shot>& shots) {
    const size_t views = job.views.spinObject ? 1 : job.views.count;
    const size_t count = std::min(views, kViewsLookedAt);
    std::vector<Camera> cameras(count);
    for (size_t i = 0; i < count; ++i) cameras[i] = shots.at(i * views / count).camera;
    return cameras;
}

}  // namespace

SceneLook chooseSceneLook(const Job& job, const Scene& scene, const std::vector<Shot>& shots,
                          std::vector<std::string>& warnings) {
    SceneLook look{.environmentStrength = job.settings.environmentStrength,
                   .lightScale = scene.info().lightScale,
                   .exposureStops = job.display.exposureStops,
                   .toneCurve = job.display.toneCurve};
    const bool displayIsSettled = job.exr || (job.exposureGiven && job.toneCurveGiven);
    if (job.settings.environment && displayIsSettled) return look;

    const Scene first = sceneFor(job, scene, shots.front(), look.lightScale);
    RenderSettings settings = settingsFor(job, shots.front());
    if (job.firstReleaseView && !settings.environment)
        settings.environment = api::defaultEnvironment(first.info());
    const Look chosen = chooseLook(first, camerasToLookFrom(job, shots), settings);
    if (!chosen.warning.empty()) warnings.push_back(chosen.warning);
    if (!job.settings.environment) {
        using enum SceneLook::Surroundings;
        look.environment = chosen.environment == studioEnvironment() ? Studio : None;
        if (!job.strengthGiven) look.environmentStrength = chosen.environmentStrength;
    }
    if (!job.exposureGiven) look.exposureStops = chosen.exposureStops;
    if (!job.toneCurveGiven) look.toneCurve = chosen.toneCurve;
    return look;
}

Look lookOf(const Job& job, const SceneLook& look) {
    Environment environment = job.settings.environment;
    if (look.environment == SceneLook::Surroundings::Studio) environment = studioEnvironment();
    return {environment ? environment : api::blackEnvironment(), look.environmentStrength,
            look.exposureStops, look.toneCurve};
}

Json toJson(const SceneLook& look) {
    return {{"env", look.environment},
            {"env_strength", look.environmentStrength},
            {"light_scale", look.lightScale},
            {"exposure", look.exposureStops},
            {"tonemap", look.toneCurve}};
}

SceneLook lookFromJson(const Json& json) {
    return {json.at("env"), json.at("env_strength"), json.at("light_scale"), json.at("exposure"),
            json.at("tonemap")};
}

}  // namespace batch
}  // namespace raypool
