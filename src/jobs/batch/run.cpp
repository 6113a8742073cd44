#include "raypool/run.hpp"

#include <fmt/core.h>

#include <bit>
#include <future>
#include <memory>
#include <new>

#include "api/early_renderer.hpp"
#include "api/settings/table.hpp"
#include "core/files.hpp"
#include "core/stopwatch.hpp"
#include "core/tasks.hpp"
#include "jobs/batch/background.hpp"
#include "jobs/batch/layout.hpp"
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

void makeOutputFolder(const Batch& job) {
    if (job.stats.empty()) return makeFolder(job.output);
    // The statistics may be meant for the folder itself.
    if (std::error_code absent; !exists(job.stats, absent)) makeFolder(job.output);
    std::vector<FileRole> taken{{"the environment", job.environmentFile},
                                {"the config file", job.config},
                                {"the list", job.batch.list},
                                {"the poses", job.rig.poses},
                                {"the manifest", manifestPath(job)},
                                {"the status file", statusPath(job)}};
    for (const SceneEntry& scene : job.scenes) taken.push_back({"a scene", scene.file});
    checkOutputs({{"‹stats›", job.stats}}, taken);
    checkReports(job);
    makeFolder(job.output);
}

// No AOV has more channels than the picture.
size_t pictureBytes(const RenderSettings& settings) {
    return 4 * sizeof(float) * settings.width * settings.height *
           (1 + api::namesOf(settings.aovs).size());
}

// Where a scene's pictures go, and how they are shown.
struct Outlet {
    const SceneEntry& entry;
    DisplaySettings display;
};

struct Coming {
    uint32_t number = 0;
    std::future<Image> picture;
    std::string blank;  // once it is written: why it looks so, if it does
};

// While one scene renders on this thread, the next loads and earlier pictures are written on
// others.
class BatchRun {
public:
    BatchRun(const Batch& job, const Listener& listener)
        : job_(job), listener_(listener), log_(statusPath(job)) {}

    const std::string& device() const { return device_; }

    BatchResult renderAll() {
        resetDrafts(job_);
        try {
            takeScenes();
        } catch (const std::exception&) {
            writers_.drain();
            removeDrafts(job_);
            throw;
        }
        removeDrafts(job_);
        return tally_;
    }

private:
    void takeScenes() {
        std::vector<size_t> own;
        for (size_t i = 0; i < job_.scenes.size(); ++i) {
            if (!ownsScene(job_, i)) continue;
            own.push_back(i);
            expected_ += expectedOf(i);
        }
        const auto prepare = [this](size_t index) {
            return prepareScene(job_, index, log_, [] {});
        };
        const auto isSuspect = [&](size_t turn) { return log_.isSuspect(job_.scenes[own[turn]]); };
        std::future<Prepared> next;
        for (size_t turn = 0; turn < own.size() && keepGoing(); ++turn) {
            const Prepared work =
                next.valid() ? next.get()
                             : prepareScene(job_, own[turn], log_, [this] { openEarly(); });
            // A scene that was open when a process died runs alone, so a second death is its own.
            const bool overlap = turn + 1 < own.size() && !isSuspect(turn) && !isSuspect(turn + 1);
            if (overlap) next = startTask(std::bind_front(prepare, own[turn + 1]));
            takeScene(own[turn], work);
            if (!overlap) writers_.finish();
        }
        writers_.finish();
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
        Progress progress{
            .done = tally_.rendered + tally_.kept, .total = expected_, .seconds = clock_.seconds()};
        const double made = static_cast<double>(tally_.rendered) + inHand;
        if (made > 0) {
            const double left = static_cast<double>(expected_ - tally_.kept) - made;
            progress.share = 1 - left / static_cast<double>(expected_);
            progress.secondsLeft = progress.seconds * left / made;
        }
        tally_.interrupted =
            tally_.interrupted || writers_.failed() || !listener_.keepGoing(progress);
        return !tally_.interrupted;
    }

    void say(Tone tone, const SceneEntry& scene, const std::string& message) const {
        const std::string name = scene.file.string() + ":";
        if (!message.empty())
            tell(job_, listener_, tone, message.starts_with(name) ? message : name + ' ' + message);
    }

    void takeScene(size_t index, const Prepared& work) {
        const SceneEntry& entry = job_.scenes[index];
        tally_.kept += work.kept;
        expected_ = expected_ - expectedOf(index) + work.kept + work.missing.size();
        std::string failure = work.failure;
        for (const std::string& warning : work.warnings) say(Tone::Warning, entry, warning);
        if (work.scene) failure = tryScene(entry, *work.scene, work);
        if (failure.empty()) return;
        ++tally_.failedScenes;
        say(Tone::Failure, entry, failure);
        if (work.scene && !renderer_) proveDevice();
    }

    // Opens it and uses it with no scene of the user's, so that a failure is the whole batch's.
    void proveDevice() {
        renderer_.emplace(Scene(), job_.device);
        if (job_.settings.traversal == Traversal::Driver) {
            renderer_->restart({}, {.width = 1, .height = 1, .traversal = Traversal::Driver});
        }
    }

    // While the first scene loads. A batch with nothing to do needs no device.
    void openEarly() {
        if (!renderer_ && !opening_ && job_.settings.traversal != Traversal::Driver)
            opening_.emplace(job_.device);
    }

    void openDevice() {
        openEarly();
        if (opening_) {
            renderer_ = std::move(*opening_).take();
            opening_.reset();
        } else {
            proveDevice();  // not every device has the driver's traversal
        }
        device_ = renderer_->device().name;
        warnOfSoftware(job_, listener_, renderer_->device());
        tell(job_, listener_, Tone::Note, "rendering on " + device_);
    }

    // Returns why it failed, if it did.
    std::string tryScene(const SceneEntry& entry, const Scene& scene, const Prepared& work) {
        if (!renderer_) openDevice();
        std::string failure;
        size_t taken = 0;
        try {
            renderScene(*renderer_, entry, scene, work, taken);
            if (taken == work.missing.size()) writers_.then([this, &entry] { log_.done(entry); });
            return "";
        } catch (const Error& error) {
            if (error.code() == ErrorCode::CannotWrite) throw;
            // Opening the device again shows whether it is lost, or full, for good.
            if (error.code() == ErrorCode::Device || error.code() == ErrorCode::OutOfMemory) {
                renderer_.reset();
            }
            failure = error.what();
        } catch (const std::bad_alloc&) {
            failure = "out of memory";
        }
        expected_ -= work.missing.size() - taken;
        writers_.then([this, &entry, failure] { log_.failed(entry, failure); });
        return failure;
    }

    void renderScene(Renderer& renderer, const SceneEntry& entry, const Scene& scene,
                     const Prepared& work, size_t& taken) {
        Stage stage(job_, renderer, work);
        SceneLook look = work.record.look;
        if (work.needsMetering) look.exposureStops = stage.meterExposure(look);
        look = publishScene(job_, entry, work, look);
        say(Tone::Note, entry, lookNote(job_, scene.info(), lookOf(job_, look), !job_.isExr()));
        const Outlet outlet{entry, {look.exposureStops, look.toneCurve, job_.display.background}};

        uint64_t pathsPerCall = 0;
        while (taken < work.missing.size() && keepGoing()) {
            const auto group = stage.nextGroup(std::span(work.missing).subspan(taken));
            const RenderSettings settings = stage.begin(group, look);
            if (!sample(renderer, settings, group.size(), pathsPerCall)) return;
            write(outlet, group, renderer.startImages(), pictureBytes(settings));
            taken += group.size();
        }
    }

    // False if the batch was stopped before the pictures were done. Each group begins with calls as
    // long as the last one's ended with.
    bool sample(Renderer& renderer, const RenderSettings& settings, size_t views,
                uint64_t& pathsPerCall) {
        const uint64_t pixels = uint64_t{settings.width} * settings.height * views;
        uint64_t firstCall = firstCallSize(renderer.device(), job_.budget, pixels);
        if (pathsPerCall > 0 && !job_.budget.seconds)
            firstCall = std::bit_floor(pathsPerCall / pixels);
        const auto report = [&](const Progress& progress) {
            return keepGoing(progress.share * static_cast<double>(views));
        };
        const Spent spent = spendBudget(
            renderer, job_.budget, settings, report,
            {.nextCall = static_cast<uint32_t>(std::min<uint64_t>(firstCall, 1u << 30))});
        pathsPerCall = spent.nextCall * pixels;
        return !spent.interrupted;
    }

    // A group is dealt out to a task for each core, so the next can render while it is written.
    void write(const Outlet& outlet, std::span<const uint32_t> group,
               std::vector<std::future<Image>> pictures, size_t bytesEach) {
        const size_t share = (group.size() - 1) / Background::cores() + 1;
        for (size_t first = 0; first < group.size(); first += share) {
            const auto coming = std::make_shared<std::vector<Coming>>();
            for (size_t i = first; i < std::min(first + share, group.size()); ++i)
                coming->push_back({group[i], std::move(pictures[i])});
            writers_.add(bytesEach * coming->size(), [this, outlet, coming] {
                for (Coming& one : *coming)
                    one.blank = publishShot(job_, outlet.entry, one.number, one.picture.get(),
                                            outlet.display);
                return [this, outlet, coming] {
                    for (const Coming& one : *coming) count(outlet, one);
                };
            });
        }
    }

    void count(const Outlet& outlet, const Coming& written) {
        ++tally_.rendered;
        if (written.blank.empty()) return;
        const std::string name = pictureName(job_, written.number);
        log_.blank(outlet.entry, name, written.blank);
        if (std::exchange(lastWithBlank_, &outlet.entry) != &outlet.entry)
            say(Tone::Warning, outlet.entry, fmt::format("{} is {}", name, written.blank));
    }

    const Batch& job_;
    const Listener& listener_;
    const Stopwatch clock_;
    StatusLog log_;
    BatchResult tally_;
    uint64_t expected_ = 0;  // pictures in all; it changes as scenes fail or show their variants
    const SceneEntry* lastWithBlank_ = nullptr;
    std::optional<api::EarlyRenderer> opening_;
    std::optional<Renderer> renderer_;
    std::string device_;
    Background writers_;  // last, since its tasks use the rest
};

}  // namespace
}  // namespace jobs

BatchResult runBatch(const Job& given, const Listener& listener) {
    const Stopwatch total;
    const jobs::Batch job = jobs::planBatch(given);
    jobs::refuseIf(job.output.empty(), "‹output› is required");
    if (job.denoise) checkDenoiser();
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
