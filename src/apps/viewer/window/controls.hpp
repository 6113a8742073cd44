#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "apps/viewer/session.hpp"
#include "apps/viewer/window/panel.hpp"
#include "apps/viewer/window/window.hpp"

namespace raypool::viewer {

// Turns the window's events into what they mean. panel.cpp lists the same for the user.
class Controls {
public:
    Controls(Window& window, Session& session, Panel& panel)
        : window_(window), session_(session), panel_(panel) {}

    void operator()(const KeyPress& press);
    void operator()(const ButtonChange& change);
    void operator()(const PointerMove& move);
    void operator()(const WheelTurn& turn);
    void operator()(const FileDrop& drop) { session_.open(drop.file); }
    void operator()(const CloseRequest&);
    void operator()(const Disturbance&) {}

    // Moves the camera for the keys that are held, and returns whether any is.
    bool fly();

    // Acts on the answer to the question before quitting.
    void answer(QuitAnswer answer);

private:
    void commandKey(int key);

    struct Click {
        glm::dvec2 place;
        double seconds;
    };

    Window& window_;
    Session& session_;
    Panel& panel_;
    glm::dvec2 pointer_{0};
    std::optional<int> dragButton_;
    std::optional<Click> lastClick_;
    bool dragging_ = false;  // the pointer has left the place of the press
    glm::dvec2 dragFrom_{0};
    std::optional<Stopwatch> sinceFlying_;
};

}  // namespace raypool::viewer
