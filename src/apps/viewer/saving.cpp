// The part of a Session that names and writes files.
#include <fmt/core.h>

#include "apps/viewer/selector.hpp"
#include "apps/viewer/session.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {

// A number is free only if no kind of file has it, so neither a save nor the render of a saved view
// replaces anything.
std::filesystem::path Session::nextName(std::string_view extension) {
    std::filesystem::path prefix = job().output.empty() ? job().input.filename() : job().output;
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
    } while (exists(".png") || exists(".exr") || exists(".toml"));
    return named(extension);
}

void Session::savePicture(std::string_view extension) {
    if (!loaded_) return;
    update();  // the picture must be of this frame's changes too
    finisher_.save(nextName(extension), job());
}

Job Session::currentView() const {
    Job view = job();
    Camera camera = frame_.camera;
    if (camera.fStop && !camera.focusDistance) camera.focusDistance = pivotDistance(camera);
    view.view = viewOptionsOf(camera);
    if (const std::optional<size_t> index = fileCamera(); index && camera.orthographicHeight) {
        view.view = {.camera = selectorOf(frame_.scene->cameras(), *index),
                     .nearPlane = camera.nearPlane};
    }
    return view;
}

// What a saved view would hold. The size and the scheduler are ways of looking, and the light's
// scale is not the user's to change.
std::vector<std::string> Session::currentWork() const {
    const Job view = currentView();
    std::vector<std::string> texts;
    for (const Setting* row : settingsFor(JobKind::View)) {
        const std::string& name = row->name;
        if (row->isSaved && name != "size" && name != "scheduler" && name != "light-scale")
            texts.push_back(view.text(name));
    }
    return texts;
}

bool Session::hasUnsavedView() const {
    return loaded_ && currentWork() != savedWork_;
}

bool Session::saveView() {
    return loaded_ && attempt([&] {
               const std::filesystem::path path = nextName(".toml");
               writeSavedView(path, currentView());
               savedWork_ = currentWork();
               tell(Tone::Note, "wrote " + path.string());
           });
}

}  // namespace raypool::viewer
