#include "jobs/choices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/default_environment.hpp"
#include "core/printable.hpp"
#include "jobs/hint.hpp"
#include "raypool/options.hpp"

namespace raypool {
namespace jobs {
namespace {

std::string lightNote(const Job& asGiven, const Look& look) {
    if (look.environment != studioEnvironment()) return "‹env=0,0,0›, as the scene lights itself";
    const bool isScaled = !asGiven.isGiven("env-strength") && look.environmentStrength != 1;
    return fmt::format("‹env=studio›{}, as the scene's lights leave it dark",
                       isScaled ? fmt::format(" ‹env-strength={}›", look.environmentStrength) : "");
}

}  // namespace

void readEnvironment(Job& job) {
    if (!job.settings.environment && !job.environmentFile.empty())
        job.settings.environment = loadEnvironment(job.environmentFile);
}

void takeChoices(Job& job, const Description& stored) {
    for (const char* name : kChosenSettings) {
        const auto found = stored.find(keyOf(name));
        if (found == stored.end() || job.isGiven(name)) continue;
        const Setting& row = findSetting(name);
        try {
            if (row.namesFile && row.namesFile(found->second))
                throw Error(ErrorCode::InvalidInput, "a file is never chosen");
            row.read(job, found->second);
            job.given[name];
        } catch (const Error& cause) {
            throw Error(ErrorCode::InvalidInput,
                        fmt::format("the stored ‹{}› '{}' is damaged: {}", name,
                                    excerpt(found->second), cause.what()));
        }
    }
}

std::vector<Camera> camerasToMeter(size_t count, const std::function<Camera(size_t)>& cameraOf) {
    std::vector<Camera> cameras(std::min<size_t>(count, 8));
    for (size_t i = 0; i < cameras.size(); ++i) cameras[i] = cameraOf(i * count / cameras.size());
    return cameras;
}

Look lookFor(const Job& job, RenderSettings settings, const Scene& scene,
             std::span<const Camera> cameras, bool needsDisplay) {
    if (job.viewVersion == 1 && !settings.environment)
        settings.environment = api::defaultEnvironment(scene);
    const bool hasExposure = job.isGiven("exposure");
    const bool hasCurve = job.isGiven("tonemap");
    Look look{settings.environment};
    if (!look.environment || (needsDisplay && !(hasExposure && hasCurve)))
        look = chooseLook(scene, cameras, settings);
    if (job.isGiven("env-strength")) look.environmentStrength = settings.environmentStrength;
    if (hasExposure) look.exposureStops = job.display.exposureStops;
    if (hasCurve) look.toneCurve = job.display.toneCurve;
    return look;
}

void adoptLook(Job& job, const Look& look, const SceneInfo& scene) {
    job.settings.environment = look.environment;
    job.settings.environmentStrength = look.environmentStrength;
    job.load.lightScale = scene.lightScale;
    job.display.exposureStops = look.exposureStops;
    job.display.toneCurve = look.toneCurve;
    for (const char* name : kChosenSettings) job.given[name];
}

std::string lookNote(const Job& asGiven, const SceneInfo& scene, const Look& look, bool isShown) {
    if (asGiven.viewVersion == 1) return "";
    std::vector<std::string> choices;
    if (!asGiven.isGiven("env") && api::hasLights(scene))
        choices.push_back(lightNote(asGiven, look));
    if (!asGiven.load.lightScale && scene.lightScale != 1)
        choices.push_back(fmt::format("‹light-scale={}›, for Blender's units", scene.lightScale));
    if (isShown && !asGiven.isGiven("exposure") && look.exposureStops != 0) {
        choices.push_back(fmt::format("‹exposure={}›, as the light is {}", look.exposureStops,
                                      look.exposureStops > 0 ? "dim" : "strong"));
    }
    if (isShown && !asGiven.isGiven("tonemap") && look.toneCurve == ToneCurve::None)
        choices.emplace_back("‹tonemap=none›, as the model is unlit");
    return choices.empty() ? "" : fmt::format("chose {}", fmt::join(choices, "; "));
}

}  // namespace jobs

std::string brightnessHint(const Image& picture, const Job& job, const SceneInfo& scene) {
    return jobs::brightnessHint(picture, job, scene, /*isShown=*/true);
}

LookReport settleLook(Job& job, const Scene& scene, std::span<const Camera> cameras) {
    jobs::readEnvironment(job);
    const Look look = jobs::lookFor(job, settingsOf(job), scene, cameras, /*needsDisplay=*/true);
    LookReport report{.note = jobs::lookNote(job, scene.info(), look, /*isShown=*/true),
                      .warning = look.warning};
    for (const char* name : jobs::kChosenSettings) {
        if (!job.isGiven(name)) report.chosen.emplace_back(name);
    }
    jobs::adoptLook(job, look, scene.info());
    return report;
}

}  // namespace raypool
