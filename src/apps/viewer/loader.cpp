#include "apps/viewer/loader.hpp"

#include <utility>

#include "apps/viewer/futures.hpp"

namespace raypool::viewer {
namespace {

using Kind = Loaded::Kind;

// Gives `job` the light and the display of `to`, wherever it still has those of `from`.
void followLook(Job& job, const Job& from, const Job& to) {
    const auto follow = [&](const char* name, auto field) {
        if (field(job) != field(from)) return;
        field(job) = field(to);
        job.given.erase(name);
        if (to.given.contains(name)) job.given[name];
    };
    follow(
        "env", [](auto& j) -> auto& { return j.settings.environment; });
    follow(
        "env-strength", [](auto& j) -> auto& { return j.settings.environmentStrength; });
    follow(
        "exposure", [](auto& j) -> auto& { return j.display.exposureStops; });
    follow(
        "tonemap", [](auto& j) -> auto& { return j.display.toneCurve; });
}

}  // namespace

Loaded Loader::load(Kind kind, Job job) {
    if (kind == Kind::NewEnvironment) {
        job.settings.environment = loadEnvironment(job.environmentFile);
        return {kind, {std::move(job)}};
    }
    const auto scene = std::make_shared<const Scene>(Scene::load(job.input, job.load));
    const SceneInfo& info = scene->info();
    View view;
    LookReport look;
    if (kind == Kind::NewScene) {
        view.camera = chooseShot(job, *scene).camera;
        look = settleLook(job, *scene, {&view.camera, 1});
    }
    job.load.lightScale = info.lightScale;

    building_ = true;
    const auto stage = std::make_shared<Stage>(Stage{live::openRenderer(device_), scene});
    // Rays are faster in one BVH, but each new pose would build it again.
    stage->renderer.setScene(*scene, {.flatten = info.animations.empty() && info.variants.empty()});
    focusOnCentre({&view, 1}, stage->renderer, *scene, job.settings);
    return {kind, {std::move(job), view.camera, Showing::Light, scene, stage}, std::move(look)};
}

void Loader::start(Kind kind, const std::filesystem::path& file, Job job) {
    atStart_ = job;
    if (kind == Kind::NewEnvironment) job.environmentFile = file;
    // A chosen scale stands through reloads, once there are lights that it was for.
    if (kind == Kind::NewScene || !hasPunctualLights_) job.load.lightScale = asked_.load.lightScale;
    if (kind == Kind::NewScene) {
        job.input = file;
        followLook(job, settled_, asked_);
        // The file is watched from before it is read, so that no change can slip between.
        nextFile_.follow({file});
    }
    if (kind == Kind::NewScene && hasScene_) {
        // These were meant for the other file.
        job.view = {};
        job.load.sceneIndex.reset();
        job.load.variant.reset();
        job.load.animation.reset();
        job.load.atSeconds.reset();
    }
    loading_ = job;
    fileName_ = (kind == Kind::NewEnvironment ? file : job.input).filename();
    building_ = false;
    sinceStart_ = {};
    running_ = std::async(std::launch::async, &Loader::load, this, kind, std::move(job));
}

void Loader::watchFiles(const Job& job) {
    if (sinceWatching_.seconds() < kWatchSeconds) return;
    sinceWatching_ = {};
    if (sceneFiles_.changed()) open(Kind::SameScene, {});
    if (environmentFile_.changed() && !job.environmentFile.empty())
        open(Kind::NewEnvironment, job.environmentFile);
}

void Loader::adoptScene(const Loaded& loaded, Job& job) {
    const Job& result = loaded.frame.job;
    job.load.lightScale = result.load.lightScale;
    if (loaded.kind == Kind::NewScene) {
        job.input = result.input;
        job.load = result.load;
        followLook(job, atStart_, result);
        asked_ = loading_;
        settled_ = result;
        sceneFiles_ = std::exchange(nextFile_, {});
    }
    const SceneInfo& info = loaded.frame.scene->info();
    hasScene_ = true;
    hasPunctualLights_ = info.lamps > job.load.suns.size();
    std::vector<std::filesystem::path> files = info.sideFiles;
    files.push_back(job.input);
    sceneFiles_.follow(files);
}

std::optional<Loaded> Loader::poll(Job& job) {
    if (!isBusy()) watchFiles(job);
    if (!running_.valid()) {
        if (queue_.empty()) return std::nullopt;
        start(queue_.front().first, queue_.front().second, job);
        queue_.pop_front();
    }
    if (!isReady(running_)) return std::nullopt;

    Loaded loaded = running_.get();
    if (loaded.kind == Kind::NewEnvironment) {
        job.environmentFile = loaded.frame.job.environmentFile;
        job.settings.environment = loaded.frame.job.settings.environment;
        environmentFile_.follow({job.environmentFile});
    } else {
        adoptScene(loaded, job);
    }
    return loaded;
}

std::optional<LoadProgress> Loader::progress() const {
    if (!running_.valid()) return std::nullopt;
    const bool building = building_;
    return LoadProgress{(building ? "Building the BVH of " : "Reading ") + fileName_,
                        building ? 0.5f : 0.0f, sinceStart_.seconds()};
}

}  // namespace raypool::viewer
