#include "jobs/views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/budget.hpp"
#include "jobs/camera.hpp"
#include "jobs/choices.hpp"
#include "jobs/messages.hpp"
#include "jobs/next_frame.hpp"

namespace raypool {
namespace jobs {

Rendered resolveViews(const Renderer& renderer, const Job& job, bool interrupted) {
    Rendered rendered{renderer.images(), job.display, renderer.stats(), interrupted};
    if (job.autoExposure)
        rendered.display.exposureStops = renderer.meterExposure(rendered.pictures.front());
    return rendered;
}

void warnOfFlaws(const Rendered& rendered, const Listener& listener) {
    const RenderStats& stats = rendered.stats;
    if (stats.nonfiniteSamples > 0) {
        listener.onMessage(Tone::Warning,
                           fmt::format("left out {} non-finite samples", stats.nonfiniteSamples));
    }
    if (stats.unfinishedPixels > 0 && !rendered.interrupted) {
        listener.onMessage(
            Tone::Warning,
            fmt::format("{} pixels are still above the noise level; allow more ‹spp› or ‹time›",
                        stats.unfinishedPixels));
    }
}

}  // namespace jobs

Rendered renderViews(Renderer& renderer, const Scene& scene, std::span<const View> given,
                     const Job& asGiven, const Listener& listener) {
    checkJob(asGiven);
    if (asGiven.settings.denoise) checkDenoiser();
    Job job = asGiven;
    std::vector<View> views(given.begin(), given.end());
    PictureSize size =
        jobs::sizeOf(job, given.empty() ? std::nullopt : given[0].camera.aspectRatio);
    if (views.empty()) {
        const Shot shot = chooseShot(job, scene);
        views.push_back({shot.camera, job.settings.seed});
        size = shot.size;
    }
    std::tie(job.settings.width, job.settings.height) = size;

    // A job whose look is settled must not measure the scene, which may be new for each call.
    const auto isGiven = [&](const char* name) { return job.isGiven(name); };
    if (!job.settings.environment || !isGiven("exposure") || !isGiven("tonemap")) {
        const auto cameraOf = [&](size_t index) { return views[index].camera; };
        const LookReport look =
            settleLook(job, scene, jobs::camerasToMeter(views.size(), cameraOf));
        jobs::tell(job, listener, Tone::Warning, look.warning);
        jobs::tell(job, listener, Tone::Note, look.note);
    }

    const RenderSettings settings = settingsOf(job);
    const uint64_t pixels = uint64_t{size.first} * size.second * views.size();
    // It is not flattened, since the next call may bring an edit of this scene.
    renderer.setScene(scene, {job.tree, jobs::expectedPaths(job, pixels), settings,
                              /*flatten=*/false, samplesOf(job.budget, settings)});
    focusOnCentre(views, renderer, scene, settings);
    std::vector<Shot> shots;
    shots.reserve(views.size());
    for (const View& view : views) shots.push_back({view.camera});
    jobs::NextFrames next(job, scene, shots, !given.empty());
    for (size_t i = 0; i < views.size(); ++i) {
        if (!views[i].next) views[i].next = next.of(i, scene);
    }
    renderer.restartViews(views, settings);
    listener.onStart();
    const Spent spent =
        spendBudget(renderer, job.budget, settings, listener.keepGoing,
                    {.nextCall = jobs::firstCallSize(renderer.device(), job.budget, pixels)});
    Rendered rendered = jobs::resolveViews(renderer, job, spent.interrupted);
    jobs::warnOfFlaws(rendered, listener);
    return rendered;
}

}  // namespace raypool
