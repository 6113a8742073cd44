#include "jobs/frame_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/default_environment.hpp"
#include "api/scene_data.hpp"
#include "jobs/batch/stage.hpp"
#include "jobs/budget.hpp"
#include "jobs/camera.hpp"
#include "jobs/choices.hpp"
#include "jobs/messages.hpp"
#include "raypool/options.hpp"

namespace raypool::jobs {
namespace {

bool asksForRig(const CameraRig& rig) {
    return rig.turntable || rig.sphere || !rig.poses.empty() || rig.elevation || rig.distance ||
           rig.frames || !rig.variants.empty() || rig.allVariants;
}

std::vector<Shot> shotsOfViews(const Job& job, std::span<const View> views) {
    for (const Setting& row : allSettings()) {
        if (row.way.empty() || row.write(job).empty()) continue;
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("‹{}› chooses a camera, but cameras are given", row.name));
    }
    refuseIf(asksForRig(job.rig),
             "‹frames› and lists of variants cannot be used with given cameras");
    std::vector<Shot> shots;
    shots.reserve(views.size());
    for (const auto& [camera, seed, next] : views) {
        const std::optional<Intrinsics>& calibrated = camera.intrinsics;
        const PictureSize size = calibrated && job.settings.width == 0
                                     ? PictureSize{calibrated->width, calibrated->height}
                                     : sizeOf(job, camera.aspectRatio);
        shots.push_back({.camera = withLens(camera, job.view), .size = size, .seed = seed});
    }
    return shots;
}

// As `render` and `batch` choose them. Only a file's own lights must be metered for the
// environment, so most scenes need not be measured unless a picture is to be shown.
void chooseLight(FramePlan& plan, const Scene& scene, size_t viewsToMeter,
                 const Listener& listener) {
    Job& job = plan.job;
    const Shot& first = plan.shots.front();
    const auto meter = [job, settings = settingsOfShot(job, first),
                        shown = plan.hasRig ? sceneOfShot(job, scene, first) : scene,
                        cameras = camerasToMeter(viewsToMeter, [&](size_t i) {
                            return plan.shots[i].camera;
                        })](const Listener& told) {
        Look look = lookFor(job, settings, shown, cameras, /*needsDisplay=*/true);
        tell(job, told, Tone::Warning, look.warning);
        tell(job, told, Tone::Note, lookNote(job, shown.info(), look, /*isShown=*/true));
        return look;
    };
    const auto displayOf = [given = job.display](const Look& look) {
        return DisplaySettings{look.exposureStops, look.toneCurve, given.background, given.quality};
    };
    plan.display = [meter, displayOf](const Listener& told) { return displayOf(meter(told)); };

    Environment& environment = job.settings.environment;
    if (environment) return;
    if (scene.data().hasAddedLights()) {
        environment = api::blackEnvironment();
    } else if (!plan.hasRig && !scene.data().hasLights()) {
        environment = studioEnvironment();
    } else {
        const Look look = meter(listener);
        environment = look.environment;
        job.settings.environmentStrength = look.environmentStrength;
        plan.display = [shown = displayOf(look)](const Listener&) { return shown; };
    }
}

}  // namespace

FramePlan planFrames(const Scene& scene, std::span<const View> views, const Job& job, bool flatten,
                     const Listener& listener) {
    checkJob(job);
    FramePlan plan{.job = job, .hasRig = views.empty() && asksForRig(job.rig)};
    readEnvironment(plan.job);
    size_t viewsToMeter = std::max<size_t>(views.size(), 1);
    plan.build = {.tree = job.tree, .flatten = flatten && !scene.isEdited()};
    if (plan.hasRig) {
        const Batch batch = planRig(job);
        plan.shots = planShots(job, scene);
        plan.build.flatten &= planBuild(batch, scene.info(), plan.shots).flatten;
        if (job.rig.spin == Spin::Camera) viewsToMeter = batch.viewCount;
    } else if (views.empty()) {
        plan.shots = {chooseShot(job, scene)};
        plan.shots[0].seed = job.settings.seed;
    } else {
        plan.shots = shotsOfViews(job, views);
    }
    const PictureSize size = plan.shots.front().size;
    refuseIf(std::ranges::any_of(plan.shots, [&](const Shot& one) { return one.size != size; }),
             "the cameras are made for pictures of different sizes; give one with ‹size›");
    std::tie(plan.job.settings.width, plan.job.settings.height) = size;

    // A scene that stays in the renderer may be asked for any number of further pictures.
    if (flatten) {
        plan.build.expectedPaths =
            expectedPaths(job, uint64_t{size.first} * size.second * plan.shots.size());
    }
    chooseLight(plan, scene, viewsToMeter, listener);
    return plan;
}

}  // namespace raypool::jobs
