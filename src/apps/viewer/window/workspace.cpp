#include "apps/viewer/window/workspace.hpp"

#include <utility>

#include "apps/viewer/file_kinds.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::viewer {
namespace {

std::filesystem::path recentList() {
    const std::filesystem::path state = platform::stateFolder();
    return state.empty() ? state : state / "raypool" / "recent-files";
}

}  // namespace

Workspace::Workspace(Window& itsWindow, Session& itsSession)
    : window(itsWindow), session(itsSession), recent(recentList()) {}

bool Workspace::update() {
    if (session.info() && std::exchange(remembered_, session.file()) != session.file())
        recent.add(remembered_);
    const bool closes = dialog_ && dialog_->isDone();
    if (closes) dialog_.reset();
    return editor.update() || closes;
}

void Workspace::unlessUnsaved(std::function<void()> action) {
    if (!session.hasUnsavedWork()) return action();
    window.restore();
    editor.release();
    afterQuestion_ = std::move(action);
}

void Workspace::answer(Answer answer) {
    const std::function<void()> action = std::exchange(afterQuestion_, nullptr);
    const auto isSaved = [&] {
        return session.document().empty() ? session.saveCopy() : session.save(session.document());
    };
    if (answer == Answer::Discard || (answer == Answer::Save && isSaved())) action();
}

void Workspace::open(const std::filesystem::path& file) {
    if (isEnvironment(file)) return session.open(file);
    unlessUnsaved([this, file] { session.open(file); });
}

void Workspace::drop(const std::filesystem::path& file, const glm::dvec2& place) {
    if (isEnvironment(file) || isSceneFile(file)) return open(file);
    editor.addModel(file, place);
}

void Workspace::quit() {
    unlessUnsaved([this] { window.close(); });
}

void Workspace::ask(FileDialog::Request request) {
    const bool isEmpty = !session.info() && !recent.files().empty();
    const std::filesystem::path near = isEmpty ? recent.files().front() : session.file();
    request.suggestion = near.parent_path() / request.suggestion;
    editor.release();
    dialog_ = std::make_unique<FileDialog>(std::move(request));
}

void Workspace::chooseFileToOpen() {
    std::vector<std::string> kinds(kModelExtensions.begin(), kModelExtensions.end());
    kinds.emplace_back(".toml");
    ask({"Open a model or a scene file", "Open", kinds, "", false,
         [this](const std::filesystem::path& file) { open(file); }});
}

void Workspace::chooseModelToAdd() {
    ask({"Add a model",
         "Add",
         {kModelExtensions.begin(), kModelExtensions.end()},
         "",
         false,
         [this](const std::filesystem::path& file) { session.add(file); }});
}

void Workspace::chooseEnvironment() {
    ask({"Choose an environment map",
         "Open",
         {kEnvironmentExtensions.begin(), kEnvironmentExtensions.end()},
         "",
         false,
         [this](const std::filesystem::path& file) { open(file); }});
}

void Workspace::save() {
    if (session.document().empty()) return saveAs();
    session.save(session.document());
}

void Workspace::saveAs() {
    ask({"Save the scene",
         "Save",
         {".toml"},
         session.file().filename().replace_extension(".toml"),
         true,
         [this](const std::filesystem::path& file) { session.save(file); }});
}

void Workspace::escape() {
    if (isAsking()) return answer(Answer::Stay);
    if (dialog_) return dialog_.reset();
    if (session.finalRender()) return session.endRender();
    if (editor.heldHandle()) return editor.cancelDrag();
    if (std::exchange(showsHelp, false)) return;
    if (!editor.selection().isEmpty()) return editor.select(Selection{});
    quit();
}

}  // namespace raypool::viewer
