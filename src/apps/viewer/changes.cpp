// The part of a Session that changes the scene and the settings, and takes changes back.
#include <algorithm>
#include <cmath>
#include <utility>

#include "apps/viewer/clips.hpp"
#include "apps/viewer/session.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {

// The size and the scheduler are ways of looking.
std::vector<std::string> workOf(const Job& job) {
    std::vector<std::string> texts;
    for (const Setting* row : settingsFor(JobKind::View)) {
        if (row->isSaved && row->name != "size" && row->name != "scheduler")
            texts.push_back(job.text(row->name));
    }
    return texts;
}

Frame& Session::edit() {
    edited_ = isChanging_ = true;
    return frame_;
}

bool Session::changeScene(const std::function<void(Scene&)>& change) {
    return attempt([&] {
        Scene changed = scene();
        change(changed);
        edit().scene = std::make_shared<const Scene>(std::move(changed));
    });
}

void Session::pose(const LoadOptions& load) {
    const std::optional<size_t> followed = fileCamera();
    if (!changeScene([&](Scene& posed) { posed = posed.with(load); })) return playing_.reset();
    frame_.job.load = load;
    frame_.isPosing = true;
    if (followed && *followed < scene().cameras().size()) {
        const double nearPlane = frame_.camera.nearPlane;
        useFileCamera(*followed);  // it may be animated
        frame_.camera.nearPlane = nearPlane;
    }
}

void Session::useEnvironment(Environment environment) {
    frame_.job.environmentFile.clear();
    edit().job.settings.environment = std::move(environment);
}

void Session::setExposure(std::optional<float> stops) {
    isChanging_ = true;
    frame_.job.autoExposure = !stops;
    if (!stops) return;
    const auto [lowest, highest] = findSetting("exposure").ranges.at(0);
    frame_.job.display.exposureStops =
        static_cast<float>(std::clamp<double>(*stops, lowest, highest));
}

void Session::setToneCurve(ToneCurve curve) {
    isChanging_ = true;
    frame_.job.display.toneCurve = curve;
}

void Session::setFinalPicture(const FinalPicture& picture) {
    isChanging_ = true;
    frame_.job.finalPicture = picture;
}

void Session::finishChange() {
    if (playing_ || !std::exchange(isChanging_, false) || !frame_.scene) return;
    edited_ |= std::exchange(frame_.isPosing, false);
    const Version& last = history_.now();
    if (last.scene != frame_.scene || workOf(last.job) != workOf(job()))
        history_.push({frame_.scene, job()});
}

void Session::restore(const Version& version) {
    Job restored = version.job;
    restored.settings.width = job().settings.width;
    restored.settings.height = job().settings.height;
    Job onlyShownAnew = job();
    onlyShownAnew.display.exposureStops = restored.display.exposureStops;
    onlyShownAnew.display.toneCurve = restored.display.toneCurve;
    onlyShownAnew.autoExposure = restored.autoExposure;
    onlyShownAnew.finalPicture = restored.finalPicture;
    edited_ |= version.scene != frame_.scene || workOf(onlyShownAnew) != workOf(restored);
    frame_.job = std::move(restored);
    frame_.scene = version.scene;
}

void Session::cancelChange() {
    if (frame_.scene) restore(history_.now());
}

void Session::undo() {
    setPlaying(false);
    if (history_.canUndo()) restore(history_.undo());
}

void Session::redo() {
    setPlaying(false);
    if (history_.canRedo()) restore(history_.redo());
}

void Session::setPlaying(bool plays) {
    playing_.reset();
    finishChange();
    if (plays && info() && !info()->animations.empty()) playing_.emplace();
}

// It keeps to the clock, and leaves out the poses that the device has no time for.
void Session::advancePlayback() {
    if (!playing_ || unseen_) return;
    if (info()->animations.empty()) return playing_.reset();
    constexpr double kLongestStep = 0.5;  // a new kernel should not skip the beginning
    const double step = std::min(std::exchange(*playing_, {}).seconds(), kLongestStep);
    LoadOptions load = job().load;
    const double length = secondsOf(load, info()->animations);
    load.atSeconds = length > 0 ? std::fmod(load.atSeconds.value_or(0) + step, length) : 0;
    pose(load);
}

}  // namespace raypool::viewer
