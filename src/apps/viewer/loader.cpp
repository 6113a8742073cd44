#include "apps/viewer/loader.hpp"

#include <utility>

#include "apps/viewer/futures.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::viewer {
namespace {

using Kind = LoadRequest::Kind;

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

// Only what concerns this machine and this user, and no picture.
Job freshJob(const Job& old) {
    Job job{.device = old.device, .quiet = old.quiet};
    const auto output = old.given.find("output");
    if (output == old.given.end() || output->second.empty()) job.output = old.output;
    job.load.allowedFolders = old.load.allowedFolders;
    job.load.confine = old.load.confine;
    return job;
}

// What was typed for the picture, and not what a file gave.
void takeTyped(Job& job, const Job& typed) {
    for (const auto& [name, place] : typed.given) {
        const Setting& row = findSetting(name);
        if (!place.empty() || !row.isSaved) continue;
        for (const std::string& text : row.write(typed)) job.set(name, text);
    }
}

}  // namespace

void Loader::build(Frame& frame) {
    frame.scene->info();  // which is slow to measure
    building_ = true;
    frame.stage = std::make_shared<Stage>(Stage{live::openRenderer(device_)});
    frame.prepareStage();
}

void Loader::loadScene(Loaded& task) {
    Job& job = task.frame.job;
    const glm::uvec2 windowSize = task.frame.size();
    if (startsAfresh_) job.settings.width = job.settings.height = 0;
    applySceneFile(job, JobKind::View);
    job.settings.width = windowSize.x;
    job.settings.height = windowSize.y;
    checkJob(job);
    Scene scene = Scene::load(job.input, job.load);
    View view{chooseShot(job, scene).camera};
    task.look = settleLook(job, scene, {&view.camera, 1});
    // A chosen scale stands through reloads, if there are lights that it was for.
    const size_t addedLights = job.load.suns.size() + job.load.lights.size();
    if (!scene.isEdited() && scene.info().lamps > addedLights) scene = scene.with(job.load);
    job.load = scene.options();

    task.frame.scene = std::make_shared<const Scene>(std::move(scene));
    build(task.frame);
    focusOnCentre({&view, 1}, task.frame.stage->renderer, *task.frame.scene, job.settings);
    task.frame.camera = view.camera;
}

void Loader::reloadScene(Loaded& task) {
    std::vector<Scene> versions;
    versions.reserve(task.reloaded.size());
    for (const auto& [old, fresh] : task.reloaded) versions.push_back(*old);
    versions = reloadScenes(versions);
    auto next = versions.begin();
    for (auto& [old, fresh] : task.reloaded) fresh = std::make_shared<const Scene>(*next++);
    task.frame.scene = task.reloaded.at(task.frame.scene);
    build(task.frame);
}

Loaded Loader::load(Loaded task) {
    Job& job = task.frame.job;
    switch (task.request.kind) {
        case Kind::NewScene: loadScene(task); break;
        case Kind::SameScene: reloadScene(task); break;
        case Kind::NewEnvironment:
            job.settings.environment = loadEnvironment(task.request.file);
            break;
        case Kind::AddedModel:
            task.model = Asset::load(task.request.file, freshJob(job).load);
            task.model->info();
            break;
    }
    return task;
}

Job Loader::jobForNewScene(const std::filesystem::path& file, Job job) {
    atStart_ = job;
    startsAfresh_ = (hasScene_ || file != asked_.input) &&
                    (isSceneFile(file) || isSceneFile(job.input) || !job.load.additions.empty());
    if (startsAfresh_) {
        job = freshJob(atStart_);
        if (!isSceneFile(file)) takeTyped(job, typed_);
        job.settings.width = atStart_.settings.width;
        job.settings.height = atStart_.settings.height;
    } else {
        job.load.lightScale = asked_.load.lightScale;
        followLook(job, settled_, asked_);
    }
    if (hasScene_) {
        // These were meant for the other file.
        job.view = {};
        job.load.sceneIndex.reset();
        job.load.variant.reset();
        job.load.animation.reset();
        job.load.atSeconds.reset();
    }
    job.input = file;
    // The file is watched from before it is read, so that no change can slip between.
    nextFile_.follow({file});
    return loading_ = job;
}

void Loader::start(LoadRequest request, const Frame& now, const History& history) {
    if (request.kind == Kind::AddedModel && !hasScene_) request.kind = Kind::NewScene;
    Loaded task{request, {now.job}};
    if (request.kind == Kind::NewScene) task.frame.job = jobForNewScene(request.file, now.job);
    if (request.kind == Kind::SameScene) {
        task.frame.scene = now.scene;
        task.reloaded[now.scene];
        for (const Version& version : history.versions()) task.reloaded[version.scene];
    }
    fileName_ = request.file.filename();
    building_ = false;
    sinceStart_ = {};
    running_ = std::async(std::launch::async, &Loader::load, this, std::move(task));
}

void Loader::watchFiles(const Job& job) {
    if (sinceWatching_.seconds() < kWatchSeconds) return;
    sinceWatching_ = {};
    if (sceneFiles_.changed()) open({Kind::SameScene, job.input});
    environmentFile_.follow({job.environmentFile});
    if (environmentFile_.changed()) open({Kind::NewEnvironment, job.environmentFile});
}

void Loader::follow(const Loaded& loaded) {
    const auto& [kind, file, foot] = loaded.request;
    if (kind == Kind::NewEnvironment) return environmentFile_.follow({file});
    if (kind == Kind::NewScene) {
        watched_.clear();
        sceneFiles_ = std::exchange(nextFile_, {});
    }
    const SceneInfo& info = loaded.model ? loaded.model->info() : loaded.frame.scene->info();
    watched_.insert(info.sideFiles.begin(), info.sideFiles.end());
    watched_.insert(file);
    std::erase_if(watched_, isSceneFile);  // a change of one is more than a reload
    sceneFiles_.follow({watched_.begin(), watched_.end()});
}

std::optional<Loaded> Loader::poll(const Frame& now, const History& history) {
    if (!isBusy()) watchFiles(now.job);
    if (!running_.valid()) {
        if (queue_.empty()) return std::nullopt;
        start(queue_.front(), now, history);
        queue_.pop_front();
    }
    if (!isReady(running_)) return std::nullopt;
    Loaded loaded = running_.get();
    follow(loaded);
    return loaded;
}

void Loader::adopt(const Loaded& loaded, Job& job) {
    const Job& result = loaded.frame.job;
    if (startsAfresh_) job = result;
    job.input = result.input;
    job.load = result.load;
    followLook(job, atStart_, result);
    asked_ = loading_;
    settled_ = result;
    hasScene_ = true;
}

std::optional<LoadProgress> Loader::progress() const {
    if (!running_.valid()) return std::nullopt;
    const bool building = building_;
    return LoadProgress{(building ? "Building the BVH of " : "Reading ") + fileName_,
                        building ? 0.5f : 0.0f, sinceStart_.seconds()};
}

}  // namespace raypool::viewer
