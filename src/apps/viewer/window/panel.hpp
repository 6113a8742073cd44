#pragma once

#include <glm/vec2.hpp>

#include "apps/viewer/window/listing.hpp"
#include "apps/viewer/window/object_tab.hpp"
#include "apps/viewer/window/workspace.hpp"

namespace raypool::viewer {

// All that is drawn over the picture: the panel at the right, the handles, and the messages.
class Panel {
public:
    explicit Panel(Workspace& workspace) : workspace_(workspace) {}

    // Declares one frame's widgets, over the picture of `caption`.
    void layOut(const Caption& caption);

    // Whether input is meant for a widget, not for the view.
    bool takesPointer(const glm::dvec2& place) const;
    static bool takesKeys();
    // Whether a widget is being dragged or typed in.
    static bool isHeld();

    // Returns whether a menu or a list was open.
    static bool closePopup();

    // Whether it would look different as time passes.
    bool isAnimated() const { return isAnimated_; }

private:
    enum class Tab { Objects, Lights, Materials, World, Camera, Render };

    void layOutPanel(const Caption& caption);
    void layOutTabs(const Caption& caption);
    void layOutTab(Tab tab, const Caption& caption, bool isNewSelection);

    Workspace& workspace_;
    Listing listing_;
    ObjectTab objects_;
    Tab tab_ = Tab::Objects;
    Selection shown_;
    Stopwatch sincePicture_;
    Caption lastPicture_;
    bool isAnimated_ = false;
    double left_ = 0;  // the panel's edge
};

}  // namespace raypool::viewer
