// The part of a Session that takes in what the loader has read.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "apps/viewer/file_kinds.hpp"
#include "apps/viewer/session.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::viewer {
namespace {

using enum LoadRequest::Kind;

std::string freeObjectName(const Scene& scene, const std::string& stem) {
    std::string name = stem;
    for (int number = 2; !scene.findObjects(name).empty(); ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

// Puts the middle of the model's underside on `foot`.
Transform standingOn(const Vector3& foot, const WorldBounds& model) {
    return transformOf({foot[0] - (model.min[0] + model.max[0]) / 2, foot[1] - model.min[1],
                        foot[2] - (model.min[2] + model.max[2]) / 2});
}

}  // namespace

void Session::open(const std::filesystem::path& file) {
    if (!isEnvironment(file)) abandoned_ = frame_.scene;
    loader_.open({isEnvironment(file) ? NewEnvironment : NewScene, file});
}

void Session::add(const std::filesystem::path& model, const std::optional<Vector3>& foot) {
    loader_.open({AddedModel, model, foot});
}

void Session::report(const std::string& news, const SceneInfo& info) {
    tell(Tone::Note, news);
    for (const std::string& part : info.ignored) tell(Tone::Warning, "ignored: " + part);
    for (const std::string& warning : info.warnings) tell(Tone::Warning, warning);
}

// Such as by a text editor.
void Session::watchDocument() {
    if (loader_.isBusy() || sinceWatching_.seconds() < Loader::kWatchSeconds) return;
    sinceWatching_ = {};
    if (!documentFile_.changed()) return;
    if (!hasUnsavedWork()) return open(document_);
    tell(Tone::Warning,
         document_.string() + " has changed on disk, and saving to it would undo that change");
}

bool Session::pollLoader() {
    watchDocument();
    const std::optional<Loaded> loaded = loader_.poll(frame_, history_);
    if (!loaded) return false;
    if (firstLoads_ > 0) --firstLoads_;
    switch (loaded->request.kind) {
        case NewEnvironment: adoptEnvironment(*loaded); break;
        case NewScene: adoptScene(*loaded); break;
        case SameScene: adoptReload(*loaded); break;
        case AddedModel: adoptModel(*loaded); break;
    }
    return true;
}

void Session::adoptEnvironment(const Loaded& loaded) {
    const std::filesystem::path& file = loaded.request.file;
    const Environment& map = loaded.frame.job.settings.environment;
    for (Version& version : history_.versions()) {
        if (version.job.environmentFile == file) version.job.settings.environment = map;
    }
    useEnvironment(map);
    frame_.job.environmentFile = file;
    tell(Tone::Note, "loaded " + file.string());
}

void Session::adoptScene(const Loaded& loaded) {
    // Nobody has been asked about the edits that were made during the load.
    if (std::exchange(abandoned_, {}) != frame_.scene && hasUnsavedWork() && !saveCopy()) return;
    const glm::uvec2 size = frame_.size();
    loader_.adopt(loaded, frame_.job);
    frame_ = {job(), loaded.frame.camera, frame_.showing, loaded.frame.scene, loaded.frame.stage};
    frame_.job.budget = {frame_.samples()};
    resize(size);
    measured_ = frame_.scene;
    extent_ = extentOf(*info());
    edited_ = true;
    ++loads_;
    playing_.reset();
    history_.reset({frame_.scene, job()});
    document_ = isSceneFile(job().input) ? job().input : "";
    documentFile_ = {};
    documentFile_.follow({document_});
    markSaved();

    report("loaded " + job().input.string(), *info());
    if (!loaded.look.note.empty()) tell(Tone::Note, loaded.look.note);
    if (!loaded.look.warning.empty()) tell(Tone::Warning, loaded.look.warning);
}

void Session::adoptReload(const Loaded& loaded) {
    const auto isReloaded = [&](const Version& v) { return loaded.reloaded.contains(v.scene); };
    // It lacks the edits that were made meanwhile. Playing would make them without end.
    if (!isReloaded({frame_.scene}) || !std::ranges::all_of(history_.versions(), isReloaded)) {
        if (playing_) setPlaying(false);
        return loader_.open(loaded.request);
    }
    for (Version& version : history_.versions()) version.scene = loaded.reloaded.at(version.scene);
    if (loaded.reloaded.contains(savedScene_)) savedScene_ = loaded.reloaded.at(savedScene_);
    frame_.scene = loaded.reloaded.at(frame_.scene);
    frame_.stage = loaded.frame.stage;
    measured_ = loaded.frame.scene;
    extent_ = extentOf(*info());
    edited_ = true;
    ++loads_;
    report("loaded " + job().input.string(), *info());
}

void Session::adoptModel(const Loaded& loaded) {
    const LoadRequest& request = loaded.request;
    finishChange();
    const bool isAdded = changeScene([&](Scene& changed) {
        const ObjectId object =
            changed.add(*loaded.model, {.name = freeObjectName(changed, request.file.stem())});
        if (const auto bounds = request.foot ? boundsOf(changed, object) : std::nullopt)
            changed.setWorldTransform(
                object, standingOn(*request.foot, *bounds) * changed.object(object).worldTransform);
        added_ = object;
    });
    finishChange();
    if (isAdded) report("added " + request.file.string(), loaded.model->info());
}

}  // namespace raypool::viewer
