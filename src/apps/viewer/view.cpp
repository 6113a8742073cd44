// The part of a Session that holds the camera.
#include <algorithm>
#include <utility>

#include "apps/viewer/projection.hpp"
#include "apps/viewer/session.hpp"

namespace raypool::viewer {

void Session::resize(const glm::uvec2& size) {
    if (size == frame_.size()) return;
    edited_ |= !final_;
    frame_.job.settings.width = size.x;
    frame_.job.settings.height = size.y;
}

void Session::moveCamera(const std::function<Camera(Camera)>& move) {
    if (!frame_.scene) return;
    frame_.camera = move(fileCamera() ? pivotedWithin(frame_.camera, extent_) : frame_.camera);
    edited_ = true;
}

void Session::frameScene() {
    const double aspectRatio = 1.0 * frame_.size().x / frame_.size().y;
    moveCamera([&](Camera c) { return framing(std::move(c), scene(), aspectRatio); });
}

void Session::pick(const glm::dvec2& place,
                   const std::function<void(const std::optional<SceneHit>&)>& then) {
    if (!frame_.scene) return then(std::nullopt);
    const Sightline sight = Projection(frame_.camera).through(place);
    const SceneRay ray{fromGlm(sight.origin), fromGlm(sight.direction)};
    errands_.start(
        [ray, seen = frame_.scene] {
            return castRays(*seen, {&ray, 1}, {.asCamera = true}).at(0);
        },
        [this, then, loads = loads_](const std::optional<SceneHit>& hit) {
            then(loads == loads_ ? hit : std::nullopt);
        });
}

void Session::aimAt(const glm::dvec2& place) {
    pick(place, [this](const std::optional<SceneHit>& hit) {
        if (hit) moveCamera([&](Camera c) { return aimedAt(std::move(c), toGlm(hit->position)); });
    });
}

std::optional<size_t> Session::fileCamera() const {
    if (!frame_.scene) return std::nullopt;
    const std::vector<Camera>& cameras = scene().cameras();
    const auto found =
        std::ranges::find_if(cameras, [&](const Camera& c) { return sameView(c, frame_.camera); });
    return found == cameras.end() ? std::nullopt : std::optional<size_t>(found - cameras.begin());
}

void Session::useFileCamera(size_t index) {
    Camera camera = scene().cameras().at(index);
    if (!camera.orthographicHeight && frame_.camera.fStop) {
        camera.fStop = frame_.camera.fStop;
        camera.focusDistance =
            frame_.camera.focusDistance.value_or(pivotDistance(pivotedWithin(camera, extent_)));
    }
    frame_.camera = camera;
    edited_ = true;
}

}  // namespace raypool::viewer
