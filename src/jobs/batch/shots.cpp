#include "jobs/batch/shots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "api/scene/shaping.hpp"
#include "api/settings/table.hpp"
#include "core/digest.hpp"
#include "core/limits.hpp"
#include "core/workers.hpp"
#include "jobs/batch/orbits.hpp"
#include "jobs/camera.hpp"

namespace raypool {
namespace jobs {
namespace {

Vector3 turnedAbout(const Vector3& centre, double degrees, const Vector3& point) {
    const double sine = std::sin(glm::radians(degrees));
    const double cosine = std::cos(glm::radians(degrees));
    const double x = point[0] - centre[0];
    const double z = point[2] - centre[2];
    return {centre[0] + cosine * x + sine * z, point[1], centre[2] - sine * x + cosine * z};
}

Light turnedLight(Light light, const Vector3& centre, double degrees) {
    // One that faces straight up or down has its height along Z, until it is turned.
    const bool isVertical =
        light.position[0] == light.target[0] && light.position[2] == light.target[2];
    if (isVertical && light.up[0] == 0 && light.up[2] == 0) light.up = {0, 0, 1};
    light.up = turnedAbout({}, degrees, light.up);
    light.position = turnedAbout(centre, degrees, light.position);
    light.target = turnedAbout(centre, degrees, light.target);
    return light;
}

LoadOptions loadOptionsFor(const Job& job, const Shot& shot) {
    LoadOptions options = job.load;
    if (shot.variant) options.variant = shot.variant;
    if (shot.normalization) options.normalization = shot.normalization;
    if (shot.animation) options.animation = shot.animation;
    if (shot.seconds) options.atSeconds = shot.seconds;
    if (shot.lightTurnDegrees == 0) return options;
    for (Sun& sun : options.suns) {
        sun.azimuthDegrees = std::fmod(sun.azimuthDegrees + shot.lightTurnDegrees, 360);
    }
    for (AreaLight& light : options.areaLights) {
        light.centre = turnedAbout(shot.camera.target, shot.lightTurnDegrees, light.centre);
    }
    for (Light& light : options.lights)
        light = turnedLight(light, shot.camera.target, shot.lightTurnDegrees);
    return options;
}

void requireVariant(const Batch& job, const Scene& scene, const std::string& name) {
    if (std::ranges::count(scene.info().variants, name) > 0) return;
    scene.with(loadOptionsFor(job, {.variant = name}));  // throws, and lists those that there are
}

std::vector<std::optional<std::string>> variantsOf(const Batch& job, const Scene& scene) {
    const std::vector<std::string>& names =
        job.rig.allVariants ? scene.info().variants : job.rig.variants;
    if (names.empty()) return {std::nullopt};
    for (const std::string& name : job.rig.variants) requireVariant(job, scene, name);
    return {names.begin(), names.end()};
}

// One file of poses can serve a folder of models, of which only some are animated or have variants.
std::vector<Shot> posesFor(const Batch& job, const Scene& scene) {
    std::vector<Shot> shots = job.poses.shots;
    for (Shot& shot : shots) {
        shot.animation = job.poses.animation;
        if (scene.info().animations.empty()) {
            shot.animation.reset();
            shot.seconds.reset();
        }
        if (scene.info().variants.empty()) shot.variant.reset();
        if (shot.variant) requireVariant(job, scene, *shot.variant);
        if (shot.seconds) api::checkRanges({.load = {.atSeconds = shot.seconds}});
    }
    return shots;
}

// Pictures that shared their noise would show it as a pattern on the lens, which a network learns
// and a video makes plain. A scene's only picture is the one that `render` gives.
void giveSeeds(const Batch& job, const SceneEntry& entry, std::vector<Shot>& shots) {
    for (size_t i = 0; i < shots.size(); ++i) {
        const uint64_t own =
            hashOf(fmt::format("{} {} {}", job.settings.seed, i, entry.folder.native()));
        shots[i].seed = shots.size() == 1 ? job.settings.seed : static_cast<uint32_t>(own);
    }
}

// The views at each time. Only a camera of the file moves.
std::vector<std::vector<Shot>> viewsByTime(const Batch& job, const SceneEntry& entry,
                                           const Scene& scene) {
    const size_t times = std::max<size_t>(job.times.size(), 1);
    std::vector<std::vector<Shot>> all(times, posesFor(job, scene));
    if (!job.rig.poses.empty()) return all;

    const bool orbits = job.rig.turntable || job.rig.sphere || isOrbit(job.view, scene);
    std::vector<Framing> framings(times);
    forEachInParallel(times, [&](size_t i) {
        const Scene posed =
            job.times.empty() ? scene : scene.with(loadOptionsFor(job, {.seconds = job.times[i]}));
        if (orbits) {
            framings[i] = frameForViews(job, posed);
        } else {
            all[i] = {chooseShot(job, posed)};
        }
    });
    if (!orbits) return all;
    const uint64_t seed = hashOf(fmt::format("{} {}", job.settings.seed, entry.folder.native()));
    all.assign(times, orbitShots(job, frameAll(job, framings), seed));
    return all;
}

}  // namespace

uint64_t expectedShots(const Batch& job) {
    return job.viewCount * std::max<uint64_t>(job.times.size(), 1) *
           std::max<uint64_t>(job.rig.variants.size(), 1);
}

std::vector<Shot> planShots(const Batch& job, const SceneEntry& entry, const Scene& scene) {
    const auto variants = variantsOf(job, scene);
    if (expectedShots(job) * (job.rig.allVariants ? variants.size() : 1) >
        limits::kPicturesPerScene) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("its {} variants pass the limit of {} pictures a scene",
                                variants.size(), limits::kPicturesPerScene));
    }
    const std::vector<std::vector<Shot>> views = viewsByTime(job, entry, scene);
    const bool hasAddedLights = !scene.lights().empty();
    std::vector<Shot> shots;
    for (const std::optional<std::string>& variant : variants) {
        for (size_t time = 0; time < views.size(); ++time) {
            for (Shot shot : views[time]) {
                if (variant) shot.variant = variant;
                if (!job.times.empty()) shot.seconds = job.times[time];
                shot.hasAddedLights = hasAddedLights;
                if (job.view.fStop) shot.camera.fStop = job.view.fStop;
                if (job.view.focus) shot.camera.focusDistance = job.view.focus;
                shot.camera.nearPlane = job.view.nearPlane.value_or(shot.camera.nearPlane);
                shots.push_back(std::move(shot));
            }
        }
    }
    giveSeeds(job, entry, shots);
    return shots;
}

std::vector<std::string> partsOfPosesLackedBy(const Batch& job, const SceneInfo& scene) {
    const auto any = [&](auto part) {
        return std::ranges::any_of(job.poses.shots,
                                   [&](const Shot& shot) { return (shot.*part).has_value(); });
    };
    std::vector<std::string> parts;
    if (scene.animations.empty() && any(&Shot::seconds)) parts.emplace_back("times");
    if (scene.variants.empty() && any(&Shot::variant)) parts.emplace_back("variants");
    return parts;
}

Scene sceneFor(const Job& job, const Scene& scene, const Shot& shot, float lightScale) {
    const bool isAsLoaded = shareScene(job, {}, shot) && !shot.normalization;
    if (isAsLoaded && lightScale == scene.info().lightScale) return scene;
    LoadOptions options = loadOptionsFor(job, shot);
    options.lightScale = lightScale;
    Scene shaped = scene.with(options);
    if (shot.lightTurnDegrees == 0) return shaped;
    const Vector3 centre = api::beforeFit(shaped, shot.camera.target);
    for (const LightInfo& added : scene.lights())
        shaped.changeLight(added.id, turnedLight(added.light, centre, shot.lightTurnDegrees));
    return shaped;
}

bool addsPanels(const LoadOptions& options) {
    return !options.areaLights.empty() ||
           std::ranges::any_of(options.lights, [](const Light& light) {
               return light.type == LightType::Area && light.visible;
           });
}

bool shareGeometry(const Job& job, const Shot& a, const Shot& b) {
    const bool mayTurnPanels = addsPanels(job.load) || a.hasAddedLights || b.hasAddedLights;
    return a.animation == b.animation && a.seconds == b.seconds &&
           (!mayTurnPanels || a.lightTurnDegrees == b.lightTurnDegrees);
}

bool shareScene(const Job& job, const Shot& a, const Shot& b) {
    return shareGeometry(job, a, b) && a.variant == b.variant &&
           ((job.load.suns.empty() && job.load.lights.empty()) ||
            a.lightTurnDegrees == b.lightTurnDegrees);
}

}  // namespace jobs

std::vector<Shot> planShots(const Job& job, const Scene& scene) {
    const jobs::Batch batch = jobs::planRig(job);
    std::vector<Shot> shots = planShots(batch, {job.input, job.input.stem()}, scene);
    for (Shot& shot : shots) shot.normalization = batch.poses.normalization;
    return shots;
}

Scene sceneOfShot(const Job& job, const Scene& scene, const Shot& shot) {
    return jobs::sceneFor(job, scene, shot, scene.info().lightScale);
}

RenderSettings settingsOfShot(const Job& job, const Shot& shot) {
    RenderSettings settings = settingsOf(job);
    settings.seed = shot.seed.value_or(settings.seed);
    std::tie(settings.width, settings.height) = shot.size;
    if (shot.lightTurnDegrees != 0) {
        float& rotation = settings.environmentRotationDegrees;
        rotation = static_cast<float>(std::fmod(rotation + shot.lightTurnDegrees, 360));
    }
    return settings;
}

}  // namespace raypool
