// The part of a Session that names and writes files.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "apps/viewer/session.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::viewer {

// A number is free only if no kind of file has it, so neither a save nor the render of a saved view
// replaces anything.
std::filesystem::path Session::nextName(std::string_view extension) {
    std::filesystem::path prefix = job().output.empty() ? file().filename() : job().output;
    prefix.replace_extension();
    const auto named = [&](std::string_view end) {
        return fmt::format("{}-{:03}{}", prefix.string(), lastNumber_, end);
    };
    const auto exists = [&](std::string_view end) {
        std::error_code unreadable;  // the write will say why
        return std::filesystem::exists(std::filesystem::symlink_status(named(end), unreadable));
    };
    do {
        ++lastNumber_;
    } while (std::ranges::any_of(std::array{".png", ".jpg", ".webp", ".exr", ".toml"}, exists));
    return named(extension);
}

void Session::savePicture(std::string_view extension) {
    if (!frame_.scene) return;
    update();  // the picture must be of this frame's changes too
    finisher_.save(nextName(extension), job());
}

void Session::startRender() {
    if (!frame_.scene || final_) return;
    setPlaying(false);
    final_ = FinalRender{};
    edited_ = true;
}

void Session::endRender() {
    edited_ |= final_.has_value();
    final_.reset();
}

Frame Session::frameToShow() const {
    Frame frame = frame_;
    if (!final_) return frame;
    const FinalPicture& wanted = job().finalPicture;
    frame.job.settings.width = wanted.width;
    frame.job.settings.height = wanted.height;
    frame.job.budget = {wanted.samples};
    frame.showing = Showing::Light;
    frame.isFinal = true;
    return frame;
}

void Session::advanceRender(const Caption& now) {
    if (!final_ || !final_->path.empty() || now.samples < job().finalPicture.samples) return;
    final_->path = nextName("." + job().text("final-format"));
    finisher_.save(final_->path, job());
}

Camera Session::focusedCamera() const {
    Camera camera = frame_.camera;
    if (camera.fStop && !camera.focusDistance) camera.focusDistance = pivotDistance(camera);
    return camera;
}

Job Session::currentView() const {
    Job view = job();
    view.view = viewOptionsOf(focusedCamera());
    return view;
}

std::vector<std::string> Session::currentWork() const {
    std::vector<std::string> texts = workOf(currentView());
    texts.push_back(fmt::format("{}", frame_.camera.orthographicHeight.value_or(0)));
    return texts;
}

void Session::markSaved() {
    savedScene_ = frame_.scene;
    savedWork_ = currentWork();
}

bool Session::hasUnsavedWork() const {
    return frame_.scene && (frame_.scene != savedScene_ || currentWork() != savedWork_);
}

void Session::writeScene(const std::filesystem::path& path, bool replace) {
    setPlaying(false);
    Job view = currentView();
    view.output = std::filesystem::path(path).replace_extension(".png");
    SaveOptions options{.replace = replace, .withDefaults = true};
    // No option describes these.
    if (frame_.camera.intrinsics || frame_.camera.orthographicHeight ||
        frame_.camera.distortion != Distortion{})
        options.camera = focusedCamera();
    saveScene(path, scene(), view, options);
    tell(Tone::Note, "wrote " + path.string());
}

bool Session::save(const std::filesystem::path& path) {
    if (!frame_.scene || !attempt([&] { writeScene(path, /*replace=*/true); })) return false;
    markSaved();
    document_ = path;
    documentFile_ = {};
    documentFile_.follow({document_});
    return true;
}

bool Session::saveCopy() {
    if (!frame_.scene || !attempt([&] { writeScene(nextName(".toml"), /*replace=*/false); }))
        return false;
    if (document_.empty()) markSaved();  // else the scene's own file still lacks the changes
    return true;
}

}  // namespace raypool::viewer
