#include "apps/viewer/window/controls.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "apps/viewer/window/commands.hpp"

namespace raypool::viewer {
namespace {

constexpr double kDoubleClickSeconds = 0.4;
// A hand moves this far during a click, which must not throw the samples away.
constexpr double kClickSlack = 3;
constexpr double kHaste = 4;
// After a stall, the camera should not leap.
constexpr double kLongestFlightSeconds = 0.25;

// To heights of the picture, with +y up.
glm::dvec2 inHeights(const glm::dvec2& offset, const Window& window) {
    return glm::dvec2(offset.x, -offset.y) / window.unitSize().y;
}

}  // namespace

glm::dvec2 Controls::place() const {
    return inHeights(pointer_ - window_.unitSize() / 2.0, window_);
}

bool Controls::isOccupied() const {
    return workspace_.isModal() || editor_.heldHandle() != nullptr || window_.shouldClose();
}

void Controls::operator()(const KeyPress& press) {
    const std::string& chord = press.chord;
    mayFly_ = !workspace_.isModal() && !chord.starts_with("Ctrl+") && !chord.starts_with("Alt+");
    if (window_.shouldClose()) return;
    if (chord == "Esc" && Panel::closePopup()) return;
    if (chord == "Esc" && (workspace_.isModal() || !Panel::takesKeys())) return workspace_.escape();
    // A finished render stays up only to be looked at.
    const std::optional<FinalRender>& render = session_.finalRender();
    if (render && render->isWritten && isCommand(chord)) session_.endRender();
    if (workspace_.isAsking()) {
        if (chord == "V" || chord == "Enter") workspace_.answer(Answer::Save);
        if (chord == "Q") workspace_.answer(Answer::Discard);
    } else if (render && chord == "Ctrl+Q") {
        workspace_.quit();
    } else if (!isOccupied() && !Panel::takesKeys()) {
        pressKey(workspace_, chord);
    }
}

void Controls::click(const ButtonChange& release) {
    if (release.withCtrl && editor_.selection().light) return editor_.aimLightAt(place());
    if (lastClick_ && release.seconds - lastClick_->seconds < kDoubleClickSeconds &&
        glm::distance(lastClick_->pointer, pointer_) <= 2 * kClickSlack) {
        session_.aimAt(place());
        lastClick_.reset();
    } else {
        editor_.click(place(), release.withShift);
        lastClick_ = {pointer_, release.seconds};
    }
}

void Controls::operator()(const ButtonChange& change) {
    const bool isLeft = change.button == GLFW_MOUSE_BUTTON_LEFT;
    if (!change.pressed) {
        if (dragButton_ != change.button) return;
        dragButton_.reset();
        editor_.release();
        if (isLeft && !dragging_ && !workspace_.isModal()) click(change);
        return;
    }
    if (dragButton_ || workspace_.isModal() || panel_.takesPointer(pointer_)) return;
    dragButton_ = change.button;
    dragging_ = false;
    dragFrom_ = pointer_;
    dragsHandle_ = isLeft && editor_.grab(place());
}

void Controls::operator()(const PointerMove& move) {
    pointer_ = move.place;
    if (!dragButton_ || pointer_ == dragFrom_ || workspace_.isModal()) return;
    if (!dragging_ && glm::distance(pointer_, dragFrom_) <= kClickSlack) return;
    if (dragsHandle_) {
        editor_.dragTo(place(), /*snaps=*/window_.isHeld(GLFW_KEY_LEFT_CONTROL) ||
                                    window_.isHeld(GLFW_KEY_RIGHT_CONTROL));
    } else {
        const glm::dvec2 drag = inHeights(pointer_ - dragFrom_, window_);
        const auto dragged = dragButton_ == GLFW_MOUSE_BUTTON_LEFT ? orbited : panned;
        session_.moveCamera([&](Camera camera) { return dragged(std::move(camera), drag); });
    }
    dragging_ = true;
    dragFrom_ = pointer_;
    lastClick_.reset();
}

void Controls::operator()(const WheelTurn& turn) {
    if (turn.notches == 0 || isOccupied() || panel_.takesPointer(pointer_)) return;
    session_.moveCamera(
        [&](Camera camera) { return zoomed(std::move(camera), turn.notches, session_.extent()); });
}

bool Controls::fly() {
    const auto axis = [&](int more, int less) {
        return static_cast<double>(window_.isHeld(more)) - window_.isHeld(less);
    };
    const glm::dvec3 way(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                         axis(GLFW_KEY_W, GLFW_KEY_S));
    if (way == glm::dvec3(0) || !mayFly_ || Panel::takesKeys() || isOccupied()) {
        sinceFlying_.reset();
        return false;
    }
    const bool hurries =
        window_.isHeld(GLFW_KEY_LEFT_SHIFT) || window_.isHeld(GLFW_KEY_RIGHT_SHIFT);
    const double seconds = sinceFlying_ ? std::min(sinceFlying_->seconds(), kLongestFlightSeconds)
                                        : window_.refreshSeconds();
    sinceFlying_.emplace();
    const glm::dvec3 travel = (hurries ? kHaste : 1) * seconds * glm::normalize(way);
    session_.moveCamera(
        [&](Camera camera) { return flown(std::move(camera), travel, session_.extent()); });
    return true;
}

}  // namespace raypool::viewer
