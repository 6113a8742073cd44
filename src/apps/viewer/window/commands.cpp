#include "apps/viewer/window/commands.hpp"

#include <algorithm>
#include <utility>

namespace raypool::viewer {
namespace {

bool always(const Workspace&) {
    return true;
}

bool withScene(const Workspace& w) {
    return w.session.info() != nullptr;
}

bool withSelection(const Workspace& w) {
    return !w.editor.selection().isEmpty();
}

bool withUndo(const Workspace& w) {
    return w.session.history().canUndo() || w.session.isPlaying();
}

bool withRedo(const Workspace& w) {
    return w.session.history().canRedo();
}

bool withClips(const Workspace& w) {
    return withScene(w) && !w.session.info()->animations.empty();
}

template <int Halves>
void stepExposure(Workspace& w) {
    w.session.setExposure(w.session.job().display.exposureStops + 0.5f * Halves);
}

template <int X, int Y, int Z>
void lookFrom(Workspace& w) {
    w.session.moveCamera([](Camera c) { return lookingFrom(std::move(c), {X, Y, Z}); });
}

// clang-format off
#define DO(statement) [](Workspace& w) { statement; }
constexpr Command kCommands[] = {
    {"File", "Open...",              "Ctrl+O",       always,        DO(w.chooseFileToOpen())},
    {"File", "Save",                 "Ctrl+S",       withScene,     DO(w.save())},
    {"File", "Save as...",           "Ctrl+Shift+S", withScene,     DO(w.saveAs())},
    {"File", "Save a numbered copy", "V",            withScene,     DO(w.session.saveCopy())},
    {"File", "Save the window's PNG", "P",           withScene,     DO(w.session.savePicture(".png"))},
    {"File", "Save the window's EXR", "L",           withScene,     DO(w.session.savePicture(".exr"))},
    {"File", "Render",               "F12",          withScene,     DO(w.session.startRender())},
    {"File", "Quit",                 "Ctrl+Q",       always,        DO(w.quit())},
    {"Edit", "Undo",                 "Ctrl+Z",       withUndo,      DO(w.session.undo())},
    {"Edit", "Redo",                 "Ctrl+Shift+Z", withRedo,      DO(w.session.redo())},
    {"",     "Redo",                 "Ctrl+Y",       withRedo,      DO(w.session.redo())},
    {"Edit", "Move",                 "G",            always,        DO(w.editor.tool = Tool::Move)},
    {"Edit", "Turn",                 "R",            always,        DO(w.editor.tool = Tool::Turn)},
    {"Edit", "Scale",                "T",            always,        DO(w.editor.tool = Tool::Scale)},
    {"Edit", "Delete",               "Delete",       withSelection, DO(w.editor.remove())},
    {"Add",  "Add a model...",       "Ctrl+I",       always,        DO(w.chooseModelToAdd())},
    {"Add",  "Add an area light",    "Ctrl+L",       withScene,     DO(w.editor.addLight(LightType::Area))},
    {"Add",  "Add a point light",    "",             withScene,     DO(w.editor.addLight(LightType::Point))},
    {"Add",  "Add a spot light",     "",             withScene,     DO(w.editor.addLight(LightType::Spot))},
    {"Add",  "Add a sun",            "",             withScene,     DO(w.editor.addLight(LightType::Sun))},
    {"View", "Frame",                "F",            withScene,     DO(w.editor.frameSelection())},
    {"View", "Orthographic",         "O",            withScene,     DO(toggleOrthographic(w.session))},
    {"View", "From the right",       "X",            withScene,     lookFrom<1, 0, 0>},
    {"View", "From above",           "Y",            withScene,     lookFrom<0, 1, 0>},
    {"View", "From the front",       "Z",            withScene,     lookFrom<0, 0, 1>},
    {"View", "Brighter",             "Up",           always,        stepExposure<1>},
    {"View", "Darker",               "Down",         always,        stepExposure<-1>},
    {"View", "Play or pause",        "Space",        withClips,     DO(w.session.setPlaying(!w.session.isPlaying()))},
    {"View", "Panel",                "Tab",          always,        DO(w.showsPanel = !w.showsPanel.value_or(false))},
    {"Help", "Keys",                 "H",            always,        DO(w.showsHelp = !w.showsHelp)},
    {"",     "Keys",                 "F1",           always,        DO(w.showsHelp = !w.showsHelp)},
};
#undef DO
// clang-format on

}  // namespace

std::span<const Command> allCommands() {
    return kCommands;
}

bool isCommand(std::string_view chord) {
    return !chord.empty() && std::ranges::count(kCommands, chord, &Command::chord) > 0;
}

void pressKey(Workspace& workspace, std::string_view chord) {
    for (const Command& command : kCommands) {
        if (!chord.empty() && chord == command.chord && command.isEnabled(workspace))
            command.run(workspace);
    }
    const int digit = chord.size() == 1 ? chord[0] - '1' : -1;
    if (digit < 0 || digit > static_cast<int>(Showing::LanesBusy)) return;
    const auto showing = static_cast<Showing>(digit);
    if (showing != workspace.session.frame().showing) workspace.session.edit().showing = showing;
}

void toggleOrthographic(Session& session) {
    session.moveCamera(session.frame().camera.orthographicHeight ? inPerspective : inParallel);
}

}  // namespace raypool::viewer
