#pragma once

#include <optional>
#include <vector>

#include "apps/viewer/handles.hpp"
#include "apps/viewer/outline.hpp"
#include "apps/viewer/selection.hpp"
#include "apps/viewer/session.hpp"

namespace raypool::viewer {

// What is selected in a session's scene, and what the pointer and the commands do to it. Places are
// as in projection.hpp.
class Editor {
public:
    explicit Editor(Session& session) : session_(session) {}

    // Follows the session's scene and camera. Returns whether the screen should change.
    bool update();
    bool isBusy() const { return outlining_.isBusy(); }

    const Selection& selection() const { return selection_; }
    void select(Selection selection);
    // With `extends`, it adds the part or takes it away.
    void select(const Part& part, bool extends);
    // It may be a frame or two old.
    const std::vector<PixelRun>& outline() const { return outline_; }

    // Selects a light's marker, or else what is seen there. A click on a model that is selected
    // goes down to one node of it.
    void click(const glm::dvec2& place, bool extends);
    void aimLightAt(const glm::dvec2& place);
    // A model stands on what is seen at `place`.
    void addModel(const std::filesystem::path& file, const glm::dvec2& place);
    void addLight(LightType type);
    void move(const glm::dmat4& motion);
    void restOnWhatIsBelow();
    void remove();
    // The whole scene, if nothing is selected.
    void frameSelection();

    std::optional<Gizmo> gizmo() const;
    // Returns whether a handle is there. The drag is one step of undo.
    bool grab(const glm::dvec2& place);
    void dragTo(const glm::dvec2& place, bool snaps);
    void release();
    void cancelDrag();
    const Handle* heldHandle() const { return drag_ ? &drag_->handle : nullptr; }

    Tool tool = Tool::Move;
    double handleLength = 0.15;
    bool showsLights = false;  // they have markers anyway while something is selected
    bool hasMarkers() const { return showsLights || !selection_.isEmpty(); }

private:
    struct Drag {
        Gizmo gizmo;
        Handle handle;
        glm::dvec2 from;
        std::shared_ptr<const Scene> before;
    };

    void followScene();
    std::optional<Selection> markerAt(const glm::dvec2& place) const;
    void selectHit(const SceneHit& hit, bool extends);

    Session& session_;
    Selection selection_;
    std::optional<Drag> drag_;
    uint64_t loads_ = 0;

    // Of the selection in the scene that was last followed.
    std::shared_ptr<const Scene> followed_;
    std::vector<live::Surface> surfaces_;
    glm::dvec3 lo_{0};
    glm::dvec3 hi_{0};

    std::vector<PixelRun> outline_;
    std::optional<Camera> outlinedFrom_;  // empty once the surfaces have changed
    glm::uvec2 outlinedSize_{0};
    Errands outlining_;
};

}  // namespace raypool::viewer
