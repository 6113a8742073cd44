#include "apps/viewer/loader.hpp"

#include <utility>

#include "apps/viewer/futures.hpp"

namespace raypool::viewer {

Loader::Loader(const gpu::Device& device, LoadOptions load, std::function<LookTask()> prepareLook)
    : device_(device),
      prepareLook_(std::move(prepareLook)),
      givenLightScale_(load.lightScale),
      source_{.load = std::move(load)} {}

void Loader::openScene(const std::filesystem::path& file) {
    queue_.push_back({Loaded::Kind::NewScene, file});
}

void Loader::openEnvironment(const std::filesystem::path& file) {
    queue_.push_back({Loaded::Kind::NewEnvironment, file});
}

void Loader::forgetEnvironment() {
    source_.environment.clear();
    environmentFile_.follow({});
}

void Loader::pose(const LoadOptions& options) {
    std::erase_if(queue_,
                  [](const Change& change) { return change.kind == Loaded::Kind::NewPose; });
    queue_.push_back({.kind = Loaded::Kind::NewPose, .load = options});
}

Loaded Loader::load(Loaded::Kind kind, const Source& source, const std::optional<Scene>& earlier,
                    const LookTask& chooseLook) {
    if (kind == Loaded::Kind::NewEnvironment) {
        return {kind, source, nullptr, loadEnvironment(source.environment)};
    }
    Scene scene = kind == Loaded::Kind::NewPose && earlier ? earlier->with(source.load)
                                                           : Scene::load(source.scene, source.load);
    raypool::Look look = chooseLook ? chooseLook(scene) : raypool::Look{};
    building_ = true;
    return {kind, source, std::make_shared<Stage>(device_, std::move(scene)), nullptr,
            std::move(look)};
}

void Loader::start(const Change& change) {
    Source source = source_;
    if (change.kind == Loaded::Kind::NewEnvironment) source.environment = change.file;
    if (change.kind == Loaded::Kind::NewPose) source.load = change.load;
    const bool isNewScene = change.kind == Loaded::Kind::NewScene;
    if (isNewScene) source.scene = change.file;
    source.load.lightScale = isNewScene ? givenLightScale_ : source_.load.lightScale;
    if (isNewScene && scene_) {
        // These named parts of the other file.
        source.load.sceneIndex.reset();
        source.load.variant.reset();
        source.load.animation.reset();
        source.load.atSeconds.reset();
    }
    // The file is watched from before it is read, so that no change can slip between.
    if (isNewScene) nextFile_.follow({change.file});
    fileName_ = (change.file.empty() ? source.scene : change.file).filename();
    building_ = false;
    sinceStart_ = {};
    running_ = std::async(std::launch::async, &Loader::load, this, change.kind, source, scene_,
                          isNewScene ? prepareLook_() : nullptr);
}

void Loader::watchFiles() {
    if (sinceWatching_.seconds() < kWatchSeconds) return;
    sinceWatching_ = {};
    if (sceneFiles_.changed()) queue_.push_back({Loaded::Kind::SameScene});
    if (environmentFile_.changed()) openEnvironment(source_.environment);
}

std::optional<Loaded> Loader::poll() {
    if (!isBusy()) watchFiles();
    if (!running_.valid()) {
        if (queue_.empty()) return std::nullopt;
        start(queue_.front());
        queue_.pop_front();
    }
    if (!isReady(running_)) return std::nullopt;

    Loaded loaded = running_.get();
    if (loaded.kind == Loaded::Kind::NewEnvironment) {
        source_.environment = loaded.source.environment;
        environmentFile_.follow({source_.environment});
        return loaded;
    }
    source_.scene = loaded.source.scene;
    source_.load = loaded.source.load;
    scene_ = loaded.stage->scene();
    // The chosen scale stands through poses and reloads, once there are lights that it was for.
    if (scene_->info().lamps > source_.load.suns.size())
        source_.load.lightScale = scene_->info().lightScale;
    std::vector<std::filesystem::path> files = scene_->info().sideFiles;
    files.push_back(source_.scene);
    if (loaded.kind == Loaded::Kind::NewScene) {
        sceneFiles_ = std::exchange(nextFile_, {});
        // Any pose that waits was chosen for the scene before.
        std::erase_if(queue_, [](const Change& c) { return c.kind == Loaded::Kind::NewPose; });
    }
    sceneFiles_.follow(files);
    return loaded;
}

std::optional<LoadProgress> Loader::progress() const {
    if (!running_.valid()) return std::nullopt;
    const bool building = building_;
    return LoadProgress{(building ? "Building the BVH of " : "Reading ") + fileName_,
                        building ? 0.5f : 0.0f, sinceStart_.seconds()};
}

}  // namespace raypool::viewer
