#include "apps/viewer/window/controls.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace raypool::viewer {
namespace {

constexpr double kDoubleClickSeconds = 0.4;
// A hand moves this far during a click, which must not throw the samples away.
constexpr double kClickSlack = 3;
constexpr double kHaste = 4;
// After a stall, the camera should not leap.
constexpr double kLongestFlightSeconds = 0.25;
constexpr float kExposureStep = 0.5f;

// To heights of the picture, with +y up.
glm::dvec2 inHeights(const glm::dvec2& offset, const Window& window) {
    return glm::dvec2(offset.x, -offset.y) / window.unitSize().y;
}

}  // namespace

void Controls::commandKey(int key) {
    if (key == GLFW_KEY_P) session_.savePicture(".png");
    if (key == GLFW_KEY_L) session_.savePicture(".exr");
    if (key == GLFW_KEY_V) session_.saveView();
    if (key == GLFW_KEY_F) session_.frameScene();
    if (key == GLFW_KEY_H || key == GLFW_KEY_F1) panel_.toggleHelp();
    if (key == GLFW_KEY_TAB) panel_.toggle();
    if (key == GLFW_KEY_ESCAPE) (*this)(CloseRequest{});
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_1 + static_cast<int>(Showing::LanesBusy)) {
        const auto showing = static_cast<Showing>(key - GLFW_KEY_1);
        if (showing != session_.frame().showing) session_.edit().showing = showing;
    }
    if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN) {
        const float step = key == GLFW_KEY_UP ? kExposureStep : -kExposureStep;
        session_.setExposure(session_.job().display.exposureStops + step);
    }
}

void Controls::operator()(const KeyPress& press) {
    if (window_.shouldClose()) return;
    if (panel_.isAsking()) {
        if (press.key == GLFW_KEY_V || press.key == GLFW_KEY_ENTER) answer(QuitAnswer::Save);
        if (press.key == GLFW_KEY_Q) answer(QuitAnswer::Discard);
        if (press.key == GLFW_KEY_ESCAPE) answer(QuitAnswer::Stay);
        return;
    }
    if (Panel::takesKeys()) return;
    if ((press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
        commandKey(press.key);
    } else if (press.key == GLFW_KEY_Q && (press.modifiers & GLFW_MOD_CONTROL) != 0) {
        (*this)(CloseRequest{});
    }
}

void Controls::operator()(const CloseRequest&) {
    if (!session_.hasUnsavedView()) return window_.close();
    window_.restore();
    dragButton_.reset();
    panel_.setAsking(true);
}

void Controls::answer(QuitAnswer answer) {
    panel_.setAsking(false);
    if (answer == QuitAnswer::Discard || (answer == QuitAnswer::Save && session_.saveView()))
        window_.close();
}

void Controls::operator()(const ButtonChange& change) {
    if (!change.pressed) {
        if (dragButton_ == change.button) dragButton_.reset();
        return;
    }
    if (panel_.takesPointer(pointer_)) return;
    dragButton_ = change.button;
    dragging_ = false;
    dragFrom_ = pointer_;
    if (change.button != GLFW_MOUSE_BUTTON_LEFT) return;
    if (lastClick_ && change.seconds - lastClick_->seconds < kDoubleClickSeconds &&
        glm::distance(lastClick_->place, pointer_) <= 2 * kClickSlack) {
        session_.aimAt(inHeights(pointer_ - window_.unitSize() / 2.0, window_));
        lastClick_.reset();
    } else {
        lastClick_ = {pointer_, change.seconds};
    }
}

void Controls::operator()(const PointerMove& move) {
    pointer_ = move.place;
    if (!dragButton_ || pointer_ == dragFrom_) return;
    if (!dragging_ && glm::distance(pointer_, dragFrom_) <= kClickSlack) return;
    const glm::dvec2 drag = inHeights(pointer_ - dragFrom_, window_);
    const auto dragged = dragButton_ == GLFW_MOUSE_BUTTON_LEFT ? orbited : panned;
    session_.moveCamera([&](Camera camera) { return dragged(std::move(camera), drag); });
    dragging_ = true;
    dragFrom_ = pointer_;
    lastClick_.reset();
}

void Controls::operator()(const WheelTurn& turn) {
    if (turn.notches == 0 || panel_.takesPointer(pointer_)) return;
    session_.moveCamera(
        [&](Camera camera) { return zoomed(std::move(camera), turn.notches, session_.extent()); });
}

bool Controls::fly() {
    const auto axis = [&](int more, int less) {
        return static_cast<double>(window_.isHeld(more)) - window_.isHeld(less);
    };
    const glm::dvec3 way(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                         axis(GLFW_KEY_W, GLFW_KEY_S));
    if (way == glm::dvec3(0) || Panel::takesKeys() || panel_.isAsking() || window_.shouldClose()) {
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
