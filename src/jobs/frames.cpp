#include "raypool/frames.hpp"

#include <algorithm>
#include <bit>

#include "api/cancelling.hpp"
#include "api/layers.hpp"
#include "core/stopwatch.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/budget.hpp"
#include "jobs/frame_plan.hpp"
#include "jobs/groups.hpp"
#include "jobs/next_frame.hpp"
#include "jobs/views.hpp"

namespace raypool {
namespace jobs {
namespace {

void addStats(RenderStats& all, RenderStats group, bool isFirst) {
    if (!isFirst) group.samplesPerPixel = std::min(group.samplesPerPixel, all.samplesPerPixel);
    group.paths += all.paths;
    group.rays += all.rays;
    group.nonfiniteSamples += all.nonfiniteSamples;
    group.submits += all.submits;
    group.longestSubmitMs = std::max(group.longestSubmitMs, all.longestSubmitMs);
    group.unfinishedPixels += all.unfinishedPixels;
    group.denoiseSeconds += all.denoiseSeconds;
    all = group;
}

class FrameRun {
public:
    FrameRun(Renderer& renderer, const Scene& scene, std::span<const View> given, FramePlan plan,
             const FrameOptions& options, const Listener& listener)
        : renderer_(renderer),
          scene_(scene),
          given_(given),
          plan_(std::move(plan)),
          next_(plan_.job, scene, plan_.shots, !given.empty()),
          options_(options),
          listener_(listener),
          frames_{.count = static_cast<uint32_t>(plan_.shots.size()),
                  .width = plan_.job.settings.width,
                  .height = plan_.job.settings.height,
                  .display = plan_.display} {}

    std::optional<Frames> run() && {
        if (options_.toCuda) frames_.cudaDevice = api::cudaDeviceOf(renderer_);
        for (uint32_t first = 0; first < frames_.count;) {
            if (options_.isCancelled && options_.isCancelled()) return std::nullopt;
            const uint32_t count = groupFrom(first);
            const RenderSettings settings = restart(first, count);
            if (options_.toCuda)
                api::expectStoreInCuda(renderer_, settings.aovs, plan_.job.display.background);
            if (first == 0) listener_.onStart();
            if (!sample(first, count, settings)) return std::nullopt;
            if (!api::denoiseUnless(renderer_, options_.isCancelled)) return std::nullopt;
            store(first, settings);
            first += count;
            if (first < frames_.count && !report(first)) return std::nullopt;
        }
        warnOfFlaws({.stats = frames_.stats}, listener_);
        if (plan_.job.settings.aovs.id) keepScene();
        return std::move(frames_);
    }

private:
    uint64_t pixelsPerView() const { return uint64_t{frames_.width} * frames_.height; }

    uint32_t groupFrom(uint32_t first) const {
        const uint64_t most = std::min<uint64_t>(
            mostPixelsOfGroup(renderer_.device()) / pixelsPerView(), frames_.count - first);
        const std::span shots = std::span(plan_.shots).subspan(first);
        uint32_t count = 1;
        while (count < most && mayShareGroup(plan_.job, shots[0], shots[count])) ++count;
        return count;
    }

    RenderSettings restart(uint32_t first, uint32_t count) {
        const Shot& leader = plan_.shots[first];
        RenderSettings settings = settingsOfShot(plan_.job, leader);
        if (first == 0 || !shareScene(plan_.job, plan_.shots[first - 1], leader)) {
            posed_ = plan_.hasRig ? sceneOfShot(plan_.job, scene_, leader) : scene_;
            BuildSettings build = plan_.build;
            // Compiling early pays for a file's first picture, and would slow each frame of a loop.
            if (first == 0 && options_.flatten) build.expectedSettings = settings;
            renderer_.setScene(posed_, build);
        }
        for (const Shot& shot : std::span(plan_.shots).subspan(first, count))
            frames_.views.push_back({shot.camera, shot.seed.value()});
        const std::span views = std::span(frames_.views).subspan(first);
        focusOnCentre(views, renderer_, posed_, settings);
        for (uint32_t i = first; i < first + count; ++i) {
            const bool isGiven = !given_.empty() && given_[i].next;
            frames_.views[i].next = isGiven ? given_[i].next : next_.of(i, posed_);
        }
        renderer_.restartViews(views, settings);
        for (View& view : views) view.next.reset();  // each may hold a posed scene
        return settings;
    }

    bool sample(uint32_t first, uint32_t count, const RenderSettings& settings) {
        Budget budget = plan_.job.budget;
        if (budget.seconds) *budget.seconds *= 1.0 * count / frames_.count;
        // Each call of the renderer ends with its lanes idle, and even a long one can be cancelled.
        constexpr uint64_t kPathsAtOnce = uint64_t{1} << 26;
        Spent start;
        if (!budget.seconds && isGpu(renderer_.device())) {
            start.nextCall = static_cast<uint32_t>(
                std::bit_floor(std::max<uint64_t>(kPathsAtOnce / (count * pixelsPerView()), 1)));
        }
        const auto keepGoing = [&](const Progress& ofGroup) {
            return report(first + count * std::min(ofGroup.share, 1.0));
        };
        return !spendUnless(options_.isCancelled, renderer_, budget, settings, keepGoing, start)
                    .interrupted;
    }

    void store(uint32_t first, const RenderSettings& settings) {
        addStats(frames_.stats, renderer_.stats(), first == 0);
        const api::Background& background = plan_.job.display.background;
        if (options_.toCuda) {
            api::storeInCuda(frames_, first, renderer_, settings.aovs, background);
        } else {
            api::storeOnHost(frames_, first, renderer_, settings.aovs, background);
        }
        if (first > 0 || !plan_.job.autoExposure) return;
        frames_.display = [chosen = plan_.display,
                           stops = renderer_.meterExposure(renderer_.image())](const Listener& to) {
            DisplaySettings display = chosen(to);
            display.exposureStops = stops;
            return display;
        };
    }

    void keepScene() {
        frames_.sceneOf = [scene = scene_](uint32_t) { return scene; };
        if (!plan_.hasRig) return;
        frames_.sceneOf = [job = plan_.job, scene = scene_, shots = plan_.shots](uint32_t picture) {
            return sceneOfShot(job, scene, shots.at(picture));
        };
    }

    bool report(double pictures) const {
        Progress progress{pictures / frames_.count, static_cast<uint64_t>(pictures), frames_.count,
                          stopwatch_.seconds()};
        if (progress.share > 0) progress.secondsLeft = progress.seconds * (1 / progress.share - 1);
        return listener_.keepGoing(progress);
    }

    Renderer& renderer_;
    const Scene& scene_;
    std::span<const View> given_;
    const FramePlan plan_;
    NextFrames next_;
    const FrameOptions& options_;
    const Listener& listener_;
    Frames frames_;
    Scene posed_;
    Stopwatch stopwatch_;
};

}  // namespace
}  // namespace jobs

std::optional<Frames> renderFrames(Renderer& renderer, const Scene& scene,
                                   std::span<const View> views, const Job& job,
                                   const FrameOptions& options, const Listener& listener) {
    jobs::FramePlan plan = jobs::planFrames(scene, views, job, options.flatten, listener);
    return jobs::FrameRun(renderer, scene, views, std::move(plan), options, listener).run();
}

}  // namespace raypool
