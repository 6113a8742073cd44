#include "jobs/batch/scene_look.hpp"

#include <algorithm>

#include "api/default_environment.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/choices.hpp"

namespace raypool {

NLOHMANN_JSON_SERIALIZE_ENUM(ToneCurve, {{ToneCurve::Neutral, "neutral"},
                                         {ToneCurve::Agx, "agx"},
                                         {ToneCurve::Aces, "aces"},
                                         {ToneCurve::None, "none"}})

namespace jobs {

NLOHMANN_JSON_SERIALIZE_ENUM(SceneLook::Surroundings, {{SceneLook::Surroundings::Given, "given"},
                                                       {SceneLook::Surroundings::Studio, "studio"},
                                                       {SceneLook::Surroundings::None, "none"}})

SceneLook chooseSceneLook(const Batch& job, const Scene& scene, const std::vector<Shot>& shots,
                          std::vector<std::string>& warnings) {
    // A spinning object is always lit as in its first view.
    const size_t views = job.rig.spin == Spin::Object ? 1 : job.viewCount;
    const float lightScale = scene.info().lightScale;
    const Look look = lookFor(
        job, settingsOfShot(job, shots.front()), sceneFor(job, scene, shots.front(), lightScale),
        camerasToMeter(views, [&](size_t i) { return shots.at(i).camera; }), job.needsDisplay());
    if (!look.warning.empty()) warnings.push_back(look.warning);
    using enum SceneLook::Surroundings;
    const auto chosen = look.environment == studioEnvironment() ? Studio : None;
    return {job.settings.environment ? Given : chosen, look.environmentStrength, lightScale,
            look.exposureStops, look.toneCurve};
}

RenderSettings settingsFor(const Batch& job, const Shot& shot, const SceneLook& look) {
    RenderSettings settings = settingsOfShot(job, shot);
    settings.environment = lookOf(job, look).environment;
    settings.environmentStrength = look.environmentStrength;
    if (job.batch.labels.any()) settings.aovs.id = settings.aovs.depth = true;
    return settings;
}

Look lookOf(const Batch& job, const SceneLook& look) {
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

}  // namespace jobs
}  // namespace raypool
