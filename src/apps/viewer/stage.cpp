#include "apps/viewer/stage.hpp"

#include "api/checks.hpp"
#include "api/scene_data.hpp"
#include "apps/viewer/navigation.hpp"

namespace raypool::viewer {
namespace {

// The window's own drawing waits behind one submit, and a frame at 60 Hz lasts 16.7 ms.
constexpr double kSubmitMs = 8;
// Adding a pass to the film is one submit, which a CPU must finish as soon.
constexpr uint32_t kSoftwarePassPaths = 1u << 16;

uint32_t overlayOf(Showing showing) {
    switch (showing) {
        case Showing::Workgroup: return interop::kOverlayWorkgroup;
        case Showing::Cost: return interop::kOverlayCost;
        case Showing::LanesBusy: return interop::kOverlayLanesBusy;
        default: return interop::kOverlayNone;
    }
}

}  // namespace

render::FilmView filmViewOf(Showing showing) {
    switch (showing) {
        case Showing::BaseColor: return render::FilmView::BaseColor;
        case Showing::Normal: return render::FilmView::Normal;
        case Showing::Depth:
        case Showing::Id: return render::FilmView::Labels;
        default: return render::FilmView::Picture;
    }
}

Stage::Stage(const gpu::Device& device, Scene scene)
    : scene_(std::move(scene)), tracer_(device, scene_.data().posedWorld()) {
    if (device.adapter().isSoftware()) maxPassPaths_ = kSoftwarePassPaths;
}

void Stage::restart(const Shot& shot, const glm::uvec2& size) {
    RenderSettings settings = shot.settings;
    settings.width = size.x;
    settings.height = size.y;
    if (shot.denoise) settings.aovs.baseColor = settings.aovs.normal = true;
    settings.aovs.baseColor |= shot.showing == Showing::BaseColor;
    settings.aovs.normal |= shot.showing == Showing::Normal;
    settings.aovs.depth |= shot.showing == Showing::Depth;
    settings.aovs.id |= shot.showing == Showing::Id;
    const uint32_t overlay = overlayOf(shot.showing);
    if (overlay != interop::kOverlayNone) {
        // These are rules for light, and would falsify a count of steps.
        settings.clamp.reset();
        settings.noise.reset();
    }
    api::checkCamera(shot.camera);
    api::checkSettings(settings);
    tracer_.restart(shot.camera, settings,
                    {.adjustShape = [](auto& shape) { shape.targetMs = kSubmitMs; },
                     .maxPassPaths = maxPassPaths_,
                     .overlay = overlay});
}

std::optional<glm::dvec3> Stage::pick(Shot shot) {
    shot.settings.aovs.depth = true;
    restart(shot, {1, 1});
    const float depth = tracer_.labelsAt(0, 0).x;
    if (depth <= 0) return std::nullopt;
    return pointAtDepth(shot.camera, depth);
}

}  // namespace raypool::viewer
