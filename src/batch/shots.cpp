#include "batch/shots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "api/aovs.hpp"
#include "batch/orbits.hpp"
#include "core/digest.hpp"
#include "core/limits.hpp"

namespace raypool::batch {
namespace {

std::vector<std::optional<std::string>> variantsOf(const Job& job, const Scene& scene) {
    const std::vector<std::string>& names = job.allVariants ? scene.info().variants : job.variants;
    if (names.empty()) return {std::nullopt};
    for (const std::string& name : job.variants) {
        if (std::ranges::count(scene.info().variants, name) > 0) continue;
        LoadOptions options = job.load;
        options.variant = name;
        scene.with(options);  // throws, and lists the names that there are
    }
    return {names.begin(), names.end()};
}

// The views at each time. Only a camera of the file moves.
std::vector<std::vector<Shot>> viewsByTime(const Job& job, const SceneEntry& entry,
                                           const Scene& scene) {
    const Views& views = job.views;
    const size_t times = std::max<size_t>(job.times.size(), 1);
    std::vector<std::vector<Shot>> all(times, views.poses);
    if (views.kind == Views::Kind::Poses) return all;

    std::vector<Framing> framings;
    for (size_t i = 0; i < times; ++i) {
        const Scene posed =
            job.times.empty() ? scene : scene.with(loadOptionsFor(job, {.seconds = job.times[i]}));
        if (const auto placed =
                views.kind == Views::Kind::Single ? views.placed(posed) : std::nullopt) {
            all[i] = {*placed};
        } else {
            framings.push_back(frameForViews(views, posed));
        }
    }
    if (framings.empty()) return all;
    const uint64_t seed = hashOf(fmt::format("{} {}", job.settings.seed, entry.folder.native()));
    all.assign(times, orbitShots(views, frameAll(views, framings), seed));
    return all;
}

Vector3 turnedAbout(const Vector3& centre, double degrees, const Vector3& point) {
    const double sine = std::sin(glm::radians(degrees));
    const double cosine = std::cos(glm::radians(degrees));
    const double x = point[0] - centre[0];
    const double z = point[2] - centre[2];
    return {centre[0] + cosine * x + sine * z, point[1], centre[2] - sine * x + cosine * z};
}

}  // namespace

uint64_t expectedShots(const Job& job) {
    return job.views.count * std::max<uint64_t>(job.times.size(), 1) *
           std::max<uint64_t>(job.variants.size(), 1);
}

std::vector<Shot> planShots(const Job& job, const SceneEntry& entry, const Scene& scene) {
    const auto variants = variantsOf(job, scene);
    if (expectedShots(job) * (job.allVariants ? variants.size() : 1) > limits::kPicturesPerScene) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("its {} variants pass the limit of {} pictures a scene",
                                variants.size(), limits::kPicturesPerScene));
    }
    const std::vector<std::vector<Shot>> views = viewsByTime(job, entry, scene);
    std::vector<Shot> shots;
    for (const std::optional<std::string>& variant : variants) {
        for (size_t time = 0; time < views.size(); ++time) {
            for (Shot shot : views[time]) {
                shot.variant = variant;
                if (!job.times.empty()) shot.seconds = job.times[time];
                shot.camera.fStop = job.views.fStop;
                shot.camera.focusDistance = job.views.focus;
                shots.push_back(std::move(shot));
            }
        }
    }
    return shots;
}

LoadOptions loadOptionsFor(const Job& job, const Shot& shot) {
    LoadOptions options = job.load;
    options.variant = shot.variant;
    if (shot.seconds) options.atSeconds = shot.seconds;
    if (shot.lightTurnDegrees == 0) return options;
    for (Sun& sun : options.suns) {
        sun.azimuthDegrees = std::fmod(sun.azimuthDegrees + shot.lightTurnDegrees, 360);
    }
    for (AreaLight& light : options.areaLights) {
        light.centre = turnedAbout(shot.camera.target, shot.lightTurnDegrees, light.centre);
    }
    return options;
}

RenderSettings settingsFor(const Job& job, const Shot& shot) {
    RenderSettings settings = job.settings;
    std::tie(settings.width, settings.height) = shot.size;
    if (shot.lightTurnDegrees != 0) {
        float& rotation = settings.environmentRotationDegrees;
        rotation = static_cast<float>(std::fmod(rotation + shot.lightTurnDegrees, 360));
    }
    if (job.denoise) settings.aovs = api::withGuides(settings.aovs);
    return settings;
}

BuildSettings buildSettingsFor(const Job& job, const std::vector<Shot>& shots) {
    if (shots.empty()) return {job.tree};
    const Shot& first = shots.front();
    const uint64_t pictures = std::ranges::count_if(
        shots, [&](const Shot& shot) { return shareScene(job, first, shot); });
    const uint64_t pixels = uint64_t{first.size.first} * first.size.second;
    return {job.tree, api::expectedPaths(job.budget, pixels, pictures), settingsFor(job, first)};
}

bool shareScene(const Job& job, const Shot& a, const Shot& b) {
    const bool addsLights = !job.load.suns.empty() || !job.load.areaLights.empty();
    return a.variant == b.variant && a.seconds == b.seconds &&
           (!addsLights || a.lightTurnDegrees == b.lightTurnDegrees);
}

}  // namespace raypool::batch
