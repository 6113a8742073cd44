#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "apps/viewer/session.hpp"

namespace raypool::viewer {

enum class QuitAnswer { Save, Discard, Stay };

// All that is drawn over the picture: the settings at the right, the help, and messages.
class Panel {
public:
    explicit Panel(Session& session) : session_(session) {}

    // Declares one frame's widgets, over the picture of `caption`. Returns the answer to the
    // question, if one was clicked.
    std::optional<QuitAnswer> layOut(const Caption& caption);

    void toggle() { open_ = !open_.value_or(false); }
    void toggleHelp() { helping_ = !helping_; }

    // The question before quitting with an unsaved view. It takes the place of the rest.
    void setAsking(bool asking) { asking_ = asking; }
    bool isAsking() const { return asking_; }

    // Whether input is meant for a widget, not for the view.
    bool takesPointer(const glm::dvec2& place) const;
    static bool takesKeys();

    // Whether it would look different as time passes.
    bool isAnimated() const { return isAnimated_; }

private:
    void layOutSettings(const Caption& caption);

    Session& session_;
    std::optional<bool> open_;  // the first frame decides, by the window's width
    bool helping_ = false;
    bool asking_ = false;
    bool isAnimated_ = false;
    glm::dvec2 lo_{0};  // the settings' corners
    glm::dvec2 hi_{0};
};

}  // namespace raypool::viewer
