#include "batch/run.hpp"

#include <fmt/core.h>

#include <future>
#include <memory>
#include <new>

#include "api/aovs.hpp"
#include "api/scene_data.hpp"
#include "batch/background.hpp"
#include "batch/layout.hpp"
#include "batch/manifest.hpp"
#include "batch/prepare.hpp"
#include "batch/publish.hpp"
#include "batch/shots.hpp"
#include "batch/stage.hpp"
#include "core/tasks.hpp"

namespace raypool::batch {
namespace {

// No AOV has more channels than the picture.
size_t pictureBytes(const RenderSettings& settings) {
    return 4 * sizeof(float) * settings.width * settings.height *
           (1 + api::namesOf(settings.aovs).size());
}

// While one scene renders on this thread, the next loads and earlier pictures are written on
// others.
class Run {
public:
    Run(const Job& job, const Listener& listener)
        : job_(job), listener_(listener), log_(statusPath(job)) {}

    Tally renderAll() {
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
            tally_.expected += expectedOf(i);
        }
        const auto prepare = [this](size_t index) { return prepareScene(job_, index, log_); };
        const auto isSuspect = [&](size_t turn) { return log_.isSuspect(job_.scenes[own[turn]]); };
        std::future<Prepared> next;
        for (size_t turn = 0; turn < own.size() && keepGoing(); ++turn) {
            const Prepared work = next.valid() ? next.get() : prepare(own[turn]);
            // A scene that was open when a process died runs alone, so a second death is its own.
            const bool overlap = turn + 1 < own.size() && !isSuspect(turn) && !isSuspect(turn + 1);
            if (overlap) next = startTask(std::bind_front(prepare, own[turn + 1]));
            takeScene(own[turn], work);
            if (!overlap) writers_.finish();
        }
        writers_.finish();
    }

    uint64_t expectedOf(size_t index) const {
        if (job_.scenes.size() >= job_.shard.count) return expectedShots(job_);
        uint64_t count = 0;
        for (uint32_t shot = 0; shot < expectedShots(job_); ++shot)
            count += ownsShot(job_, index, shot);
        return count;
    }

    bool keepGoing() {
        writers_.poll();
        stopped_ = stopped_ || writers_.failed() || !listener_.keepGoing(tally_);
        return !stopped_;
    }

    void takeScene(size_t index, const Prepared& work) {
        const SceneEntry& entry = job_.scenes[index];
        tally_.kept += work.kept;
        tally_.expected = tally_.expected - expectedOf(index) + work.kept + work.missing.size();
        std::string failure = work.failure;
        for (const std::string& warning : work.warnings) listener_.onWarning(entry, warning);
        if (work.scene) failure = tryScene(entry, *work.scene, work);
        if (failure.empty()) return;
        ++tally_.failedScenes;
        listener_.onFailure(entry, failure);
        if (work.scene && !renderer_) proveDevice();
    }

    // Opens it and uses it with no scene of the user's, so that a failure is the whole batch's.
    void proveDevice() {
        renderer_.emplace(api::sceneFromWorld({}), job_.device);
        if (job_.settings.traversal == Traversal::Driver) {
            renderer_->restart({}, {.width = 1, .height = 1, .traversal = Traversal::Driver});
        }
    }

    void openDevice() {
        if (job_.settings.traversal == Traversal::Driver) {
            proveDevice();  // not every device has it
        } else {
            renderer_.emplace(job_.device);
        }
        listener_.onDevice(renderer_->device());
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
        tally_.expected -= work.missing.size() - taken;
        writers_.then([this, &entry, failure] { log_.failed(entry, failure); });
        return failure;
    }

    void renderScene(Renderer& renderer, const SceneEntry& entry, const Scene& scene,
                     const Prepared& work, size_t& taken) {
        nextCall_ = 1;
        Stage stage(job_, renderer, work);
        SceneLook look = work.record.look;
        if (work.needsMetering) look.exposureStops = stage.meterExposure(look);
        look = publishScene(job_, entry, work, look);
        listener_.onLook(entry, scene.info(), lookOf(job_, look));
        const DisplaySettings display{look.exposureStops, look.toneCurve, job_.display.background};
        const auto warned = std::make_shared<bool>(false);
        for (; taken < work.missing.size() && keepGoing(); ++taken) {
            const uint32_t number = work.missing[taken];
            const RenderSettings settings = stage.begin(work.shots[number], look);
            if (!sample(renderer)) return;
            write(entry, number, renderer.startImage(), pictureBytes(settings), display, warned);
        }
    }

    // False if the batch was stopped before the picture was done.
    bool sample(Renderer& renderer) {
        const api::Budget& budget = job_.budget;
        const auto report = [&](const api::Spent& spent) {
            tally_.partRendered = api::shareSpent(budget, spent);
            return keepGoing();
        };
        nextCall_ =
            spendBudget(renderer, budget, {.nextCall = budget.seconds ? 1 : nextCall_}, report)
                .nextCall;
        tally_.partRendered = 0;
        return !stopped_;
    }

    void write(const SceneEntry& entry, uint32_t number, std::future<Image> coming, size_t bytes,
               const DisplaySettings& display, const std::shared_ptr<bool>& warned) {
        const auto picture = std::make_shared<std::future<Image>>(std::move(coming));
        writers_.add(bytes, [=, this, &entry] {
            const std::string blank = publishShot(job_, entry, number, picture->get(), display);
            return [=, this, &entry] {
                ++tally_.rendered;
                if (blank.empty()) return;
                const std::string name = pictureName(job_, number);
                log_.blank(entry, name, blank);
                if (!std::exchange(*warned, true))
                    listener_.onWarning(entry, fmt::format("{} is {}", name, blank));
            };
        });
    }

    const Job& job_;
    const Listener& listener_;
    StatusLog log_;
    Tally tally_;
    bool stopped_ = false;

    std::optional<Renderer> renderer_;
    uint32_t nextCall_ = 1;

    Background writers_;  // last, since its tasks use the rest
};

}  // namespace

Tally runBatch(const Job& job, const Listener& listener) {
    FileLock claim = claimOutput(job);
    const Tally tally = Run(job, listener).renderAll();
    checkClaim(job);
    releaseOutput(job, std::move(claim));
    return tally;
}

}  // namespace raypool::batch
