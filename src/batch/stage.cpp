#include "batch/stage.hpp"

#include <algorithm>

#include "api/focus.hpp"
#include "batch/shots.hpp"

namespace raypool::batch {
namespace {

constexpr uint32_t kMeterSide = 128;
constexpr uint32_t kMeterSamples = 64;

}  // namespace

Stage::Stage(const Job& job, Renderer& renderer, const Prepared& work)
    : job_(job),
      renderer_(renderer),
      work_(work),
      scene_(work.scene.value()),
      build_(buildSettingsFor(job, work.shots, lookOf(job, work.record.look))) {}

RenderSettings Stage::begin(const Shot& shot, const SceneLook& look) {
    pose(shot, look.lightScale);
    RenderSettings settings = settingsFor(job_, shot, lookOf(job_, look));
    restart(shot, settings);
    return settings;
}

void Stage::pose(const Shot& shot, float lightScale) {
    if (posed_ && shareScene(job_, *posed_, shot) && posedInfo_.lightScale == lightScale) return;
    const Scene posed = sceneFor(job_, scene_, shot, lightScale);
    renderer_.setScene(posed, build_);
    posed_ = shot;
    posedInfo_ = posed.info();
}

void Stage::restart(const Shot& shot, const RenderSettings& settings) {
    Camera camera = shot.camera;
    api::focusOnCentre(camera, renderer_, posedInfo_, settings);
    renderer_.restart(camera, settings);
}

float Stage::meterExposure(const SceneLook& look) {
    const Shot& first = work_.shots.front();
    RenderSettings settings = settingsFor(job_, first, lookOf(job_, look));
    const uint32_t shrink = (std::max(settings.width, settings.height) - 1) / kMeterSide + 1;
    settings.width = std::max(settings.width / shrink, 1u);
    settings.height = std::max(settings.height / shrink, 1u);
    settings.seed = job_.settings.seed;
    settings.firstSample = 0;
    settings.noise.reset();
    pose(first, look.lightScale);
    restart(first, settings);
    renderer_.addSamples(kMeterSamples);
    return renderer_.meterExposure(renderer_.image());
}

}  // namespace raypool::batch
