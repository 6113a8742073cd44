#include "raypool/run.hpp"

#include <fmt/core.h>

#include <bit>
#include <future>
#include <memory>
#include <new>

#include "api/settings/table.hpp"
#include "core/stopwatch.hpp"
#include "jobs/aov_files.hpp"
#include "jobs/batch/background.hpp"
#include "jobs/batch/device.hpp"
#include "jobs/batch/labelled.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/lookahead.hpp"
#include "jobs/batch/manifest.hpp"
#include "jobs/batch/publish.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/batch/stage.hpp"
#include "jobs/budget.hpp"
#include "jobs/choices.hpp"
#include "jobs/messages.hpp"
#include "jobs/stats.hpp"
#include "raypool/outputs.hpp"

namespace raypool {
namespace jobs {
namespace {

// No AOV has more channels than the picture, but for the guides.
size_t pictureBytes(const RenderSettings& settings) {
    return 4 * sizeof(float) * settings.width * settings.height *
           (1 + api::namesOf(settings.aovs).size() + (settings.aovs.guides ? 1 : 0));
}

struct Coming {
    LabelledShot shot;  // it has a scene only if there are labels
    std::future<Image> picture;
    double depthScale = 0;
    ShotFlaws flaws;  // once it is written
};

// While one scene renders on this thread, others load the next scenes, compile their kernels, and
// write earlier pictures.
class BatchRun {
public:
    BatchRun(const Batch& job, const Listener& listener)
        : job_(job), listener_(listener), log_(statusPath(job)) {}

    const std::string& device() const { return device_.name(); }

    BatchResult renderAll() {
        resetDrafts(job_);
        try {
            takeScenes();
        } catch (const std::exception&) {
            writers_.drain();
            indexers_.drain();
            removeDrafts(job_);
            throw;
        }
        removeDrafts(job_);
        return tally_;
    }

private:
    void takeScenes() {
        std::vector<size_t> own;
        // A scene that was open when a process died runs alone, so a second death is its own.
        std::vector<bool> isSuspect;
        for (size_t i = 0; i < job_.scenes.size(); ++i) {
            if (!ownsScene(job_, i)) continue;
            own.push_back(i);
            isSuspect.push_back(log_.isSuspect(job_.scenes[i]));
            expected_ += expectedOf(i);
        }
        Lookahead ahead(std::move(isSuspect), [&](size_t turn, bool isAhead) {
            return prepareScene(job_, own[turn], log_, [&] {
                if (!isAhead) device_.startOpening();
            });
        });
        for (size_t turn = 0; turn < own.size() && keepGoing(); ++turn) {
            takeScene(own[turn], ahead.take(), ahead);
            if (!ahead.overlapsNext(turn)) finishWriting();
        }
        finishWriting();
    }

    void finishWriting() {
        writers_.finish();
        indexers_.finish();
    }

    uint64_t expectedOf(size_t index) const {
        if (job_.scenes.size() >= job_.batch.shard.count) return expectedShots(job_);
        uint64_t count = 0;
        for (uint32_t shot = 0; shot < expectedShots(job_); ++shot)
            count += ownsShot(job_, index, shot);
        return count;
    }

    // `inHand` is how many pictures' worth of samples the renderer holds.
    bool keepGoing(double inHand = 0) {
        writers_.poll();
        indexers_.poll();
        Progress progress{
            .done = tally_.rendered + tally_.kept, .total = expected_, .seconds = clock_.seconds()};
        const double made = static_cast<double>(tally_.rendered) + inHand;
        if (made > 0) {
            const double left = static_cast<double>(expected_ - tally_.kept) - made;
            progress.share = 1 - left / static_cast<double>(expected_);
            progress.secondsLeft = progress.seconds * left / made;
        }
        tally_.interrupted = tally_.interrupted || writers_.failed() || indexers_.failed() ||
                             !listener_.keepGoing(progress);
        return !tally_.interrupted;
    }

    void say(Tone tone, const SceneEntry& scene, const std::string& message) const {
        const std::string name = scene.file.string() + ":";
        if (!message.empty())
            tell(job_, listener_, tone, message.starts_with(name) ? message : name + ' ' + message);
    }

    void takeScene(size_t index, const Prepared& work, Lookahead& ahead) {
        const SceneEntry& entry = job_.scenes[index];
        tally_.kept += work.kept;
        expected_ = expected_ - expectedOf(index) + work.kept + work.missing.size();
        std::string failure = work.failure;
        for (const std::string& warning : work.warnings) say(Tone::Warning, entry, warning);
        if (work.scene) failure = tryScene(entry, work, ahead);
        if (failure.empty()) return;
        ++tally_.failedScenes;
        say(Tone::Failure, entry, failure);
        if (work.scene) device_.prove();
    }

    // Returns why it failed, if it did.
    std::string tryScene(const SceneEntry& entry, const Prepared& work, Lookahead& ahead) {
        Renderer& renderer = device_.renderer();
        std::string failure;
        size_t taken = 0;
        try {
            renderScene(renderer, entry, work, ahead, taken);
            if (taken == work.missing.size())
                writers_.then(
                    [this, &entry, shots = work.record.shots] { conclude(entry, shots); });
            return "";
        } catch (const Error& error) {
            if (error.code() == ErrorCode::CannotWrite) throw;
            if (error.code() == ErrorCode::Device || error.code() == ErrorCode::OutOfMemory)
                device_.close();
            failure = error.what();
        } catch (const std::bad_alloc&) {
            failure = "out of memory";
        }
        expected_ -= work.missing.size() - taken;
        writers_.then([this, &entry, failure] { log_.failed(entry, failure); });
        return failure;
    }

    // Once this shard's pictures of the scene are written.
    void conclude(const SceneEntry& entry, uint32_t shots) {
        if (!job_.batch.labels.any()) return log_.done(entry);
        indexers_.add(0, [this, &entry, shots] {
            return [this, &entry, warnings = publishIndex(job_, entry, shots)] {
                for (const std::string& warning : warnings) say(Tone::Warning, entry, warning);
                log_.done(entry);
            };
        });
    }

    void renderScene(Renderer& renderer, const SceneEntry& entry, const Prepared& work,
                     Lookahead& ahead, size_t& taken) {
        // More kernels at once than there are cores would hold up the one that is needed first.
        const auto compileAhead = [&] {
            for (const api::Forecast& later : ahead.takeForecasts(Background::cores() - 1))
                later.startCompiling(renderer);
        };
        if (work.forecast) work.forecast->startCompiling(renderer);
        compileAhead();
        const Scene& scene = work.scene.value();
        const Batch& job = work.own ? *work.own : job_;
        Stage stage(job, renderer, work);
        SceneLook look = work.record.look;
        if (work.needsMetering) look.exposureStops = stage.meterExposure(look);
        look = publishScene(job, entry, work, look);
        say(Tone::Note, entry, lookNote(job, scene.info(), lookOf(job, look), job.needsDisplay()));
        const DisplaySettings display{look.exposureStops, look.toneCurve, job.display.background,
                                      job.display.quality};
        const double depthScale = depthScaleFor(job, scene.info(), work.shots);

        uint64_t pathsPerCall = 0;
        while (taken < work.missing.size() && keepGoing()) {
            const auto group = stage.nextGroup(std::span(work.missing).subspan(taken));
            const RenderSettings settings = stage.begin(group, look);
            compileAhead();
            if (!sample(job, renderer, settings, group.size(), pathsPerCall)) return;
            std::vector<std::future<Image>> pictures = renderer.startImages();
            const Scene shown = job.batch.labels.any() ? stage.scene() : Scene();
            std::vector<Coming> all;
            all.reserve(group.size());
            for (size_t i = 0; i < group.size(); ++i) {
                all.push_back({{group[i], shown, work.shots[group[i]].camera, display,
                                pictureName(job, group[i])},
                               std::move(pictures[i]),
                               depthScale});
            }
            write(entry, std::move(all), pictureBytes(settings));
            taken += group.size();
        }
    }

    // False if the batch was stopped before the pictures were done. Each group begins with calls as
    // long as the last one's ended with.
    bool sample(const Batch& job, Renderer& renderer, const RenderSettings& settings, size_t views,
                uint64_t& pathsPerCall) {
        const uint64_t pixels = uint64_t{settings.width} * settings.height * views;
        uint64_t firstCall = firstCallSize(renderer.device(), job.budget, pixels);
        if (pathsPerCall > 0 && !job.budget.seconds)
            firstCall = std::bit_floor(pathsPerCall / pixels);
        const auto report = [&](const Progress& progress) {
            return keepGoing(progress.share * static_cast<double>(views));
        };
        const Spent spent = spendBudget(
            renderer, job.budget, settings, report,
            {.nextCall = static_cast<uint32_t>(std::min<uint64_t>(firstCall, 1u << 30))});
        pathsPerCall = spent.nextCall * pixels;
        return !spent.interrupted;
    }

    // A group is dealt out to a task for each core, so the next can render while it is written.
    void write(const SceneEntry& entry, std::vector<Coming> group, size_t bytesEach) {
        const size_t share = (group.size() - 1) / Background::cores() + 1;
        for (size_t first = 0; first < group.size(); first += share) {
            const auto coming = std::make_shared<std::vector<Coming>>();
            for (size_t i = first; i < std::min(first + share, group.size()); ++i)
                coming->push_back(std::move(group[i]));
            writers_.add(bytesEach * coming->size(), [this, &entry, coming] {
                for (Coming& one : *coming) {
                    Image picture = one.picture.get();
                    publishLabels(job_, entry, one.shot, picture);
                    one.flaws = publishShot(job_, entry, one.shot.number, std::move(picture),
                                            one.shot.display, one.depthScale);
                }
                return [this, &entry, coming] {
                    for (const Coming& one : *coming) count(entry, one);
                };
            });
        }
    }

    void count(const SceneEntry& entry, const Coming& written) {
        ++tally_.rendered;
        const std::string& name = written.shot.pictureName;
        const auto& [blank, losses] = written.flaws;
        if (!losses.empty() && std::exchange(lastWithLoss_, &entry) != &entry) {
            for (const std::string& loss : losses)
                say(Tone::Warning, entry, fmt::format("{}, and maybe later ones: {}", name, loss));
        }
        if (blank.empty()) return;
        log_.blank(entry, name, blank);
        if (std::exchange(lastWithBlank_, &entry) != &entry)
            say(Tone::Warning, entry, fmt::format("{} is {}", name, blank));
    }

    const Batch& job_;
    const Listener& listener_;
    const Stopwatch clock_;
    StatusLog log_;
    BatchResult tally_;
    uint64_t expected_ = 0;  // pictures in all; it changes as scenes fail or show their variants
    const SceneEntry* lastWithLoss_ = nullptr;
    const SceneEntry* lastWithBlank_ = nullptr;
    BatchDevice device_{job_, listener_};
    // These two come last, since their tasks use the rest.
    Background indexers_;
    Background writers_;
};

}  // namespace
}  // namespace jobs

BatchResult runBatch(const Job& given, const Listener& listener) {
    const Stopwatch total;
    const jobs::Batch job = jobs::planBatch(given);
    jobs::refuseIf(job.output.empty(), "‹output› is required");
    if (job.settings.denoise) checkDenoiser();
    jobs::makeOutputFolder(job);
    listener.onStart();

    FileLock claim = claimOutput(job);
    jobs::BatchRun run(job, listener);
    BatchResult result = run.renderAll();
    checkClaim(job);
    releaseOutput(job, std::move(claim));
    result.seconds = total.seconds();
    writeStats(job, run.device(), result);
    return result;
}

}  // namespace raypool
