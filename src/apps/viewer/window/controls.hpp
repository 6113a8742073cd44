#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "apps/viewer/window/panel.hpp"
#include "apps/viewer/window/workspace.hpp"

namespace raypool::viewer {

// Turns the window's events into what they mean. commands.cpp has the keys.
class Controls {
public:
    Controls(Workspace& workspace, const Panel& panel)
        : workspace_(workspace),
          window_(workspace.window),
          session_(workspace.session),
          editor_(workspace.editor),
          panel_(panel) {}

    void operator()(const KeyPress& press);
    void operator()(const ButtonChange& change);
    void operator()(const PointerMove& move);
    void operator()(const WheelTurn& turn);
    void operator()(const FileDrop& drop) { workspace_.drop(drop.file, place()); }
    void operator()(const CloseRequest&) { workspace_.quit(); }
    void operator()(const Disturbance&) {}

    // Moves the camera for the keys that are held, and returns whether any is.
    bool fly();

private:
    void click(const ButtonChange& release);
    glm::dvec2 place() const;  // of the pointer, as in projection.hpp
    bool isOccupied() const;

    struct Click {
        glm::dvec2 pointer;
        double seconds;
    };

    Workspace& workspace_;
    Window& window_;
    Session& session_;
    Editor& editor_;
    const Panel& panel_;
    glm::dvec2 pointer_{0};
    std::optional<int> dragButton_;
    std::optional<Click> lastClick_;
    bool dragging_ = false;     // the pointer has left the place of the press
    bool dragsHandle_ = false;  // or did, until the drag was cancelled
    glm::dvec2 dragFrom_{0};
    bool mayFly_ = true;  // the held keys were not pressed as part of a shortcut
    std::optional<Stopwatch> sinceFlying_;
};

}  // namespace raypool::viewer
