#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "apps/viewer/editor.hpp"
#include "apps/viewer/recent_files.hpp"
#include "apps/viewer/window/file_dialog.hpp"
#include "apps/viewer/window/window.hpp"

namespace raypool::viewer {

enum class Answer { Save, Discard, Stay };

// What the keys, the menus and the panel all act on, and the steps that ask the user something.
class Workspace {
public:
    Workspace(Window& itsWindow, Session& itsSession);

    // Returns whether the screen should change.
    bool update();

    // These three first ask about unsaved work.
    void open(const std::filesystem::path& file);
    void drop(const std::filesystem::path& file, const glm::dvec2& place);
    void quit();
    bool isAsking() const { return afterQuestion_ != nullptr; }
    void answer(Answer answer);

    void chooseFileToOpen();
    void chooseModelToAdd();
    void chooseEnvironment();
    void save();
    void saveAs();
    FileDialog* dialog() const { return dialog_.get(); }

    // Backs out of one thing: a question, a render, a drag, the help, the selection, the program.
    void escape();

    // While it is, the picture and the panel take no input.
    bool isModal() const { return isAsking() || dialog_ || session.finalRender(); }

    Window& window;
    Session& session;
    Editor editor{session};
    RecentFiles recent;
    std::optional<bool> showsPanel;  // the first frame decides, by the window's width
    bool showsHelp = false;

private:
    void unlessUnsaved(std::function<void()> action);
    void ask(FileDialog::Request request);

    std::function<void()> afterQuestion_;
    std::unique_ptr<FileDialog> dialog_;
    std::filesystem::path remembered_;
};

}  // namespace raypool::viewer
