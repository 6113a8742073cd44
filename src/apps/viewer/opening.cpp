#include "apps/viewer/opening.hpp"

#include "api/default_environment.hpp"

namespace raypool::viewer {

Camera openingCamera(const Scene& scene, const Setup& setup, const RenderSettings& settings,
                     bool isFirstScene) {
    if (isFirstScene && setup.firstCamera)
        return setup.firstCamera(scene, settings.width, settings.height);
    const std::vector<Camera>& cameras = scene.info().cameras;
    return cameras.empty() ? scene.frame({}, 1.0 * settings.width / settings.height) : cameras[0];
}

Chooser::Chooser(const Setup& setup)
    : setup_(setup),
      open_(setup.open),
      last_{nullptr, setup.shot.settings.environmentStrength, setup.finish.display.exposureStops,
            setup.finish.display.toneCurve} {}

void Chooser::noteChanges(const Shot& shot, const Finish& finish) {
    open_.environment &= shot.settings.environment == last_.environment;
    open_.strength &= shot.settings.environmentStrength == last_.environmentStrength;
    open_.exposure &= !finish.autoExposure && finish.display.exposureStops == last_.exposureStops;
    open_.toneCurve &= finish.display.toneCurve == last_.toneCurve;
}

std::function<raypool::Look(const Scene&)> Chooser::task(const Shot& shot, const Finish& finish,
                                                         bool isFirstScene) {
    noteChanges(shot, finish);
    return [&setup = setup_, open = open_, given = shot.settings,
            isFirstScene](const Scene& scene) -> raypool::Look {
        RenderSettings settings = given;
        if (open.strength) settings.environmentStrength = 1;
        if (open.environment) {
            settings.environment = nullptr;
        } else if (!settings.environment) {
            settings.environment = api::defaultEnvironment(scene);
        }
        if (!open.environment && !open.exposure && !open.toneCurve) return {settings.environment};
        const Camera camera = openingCamera(scene, setup, settings, isFirstScene);
        return chooseLook(scene, {&camera, 1}, settings);
    };
}

OpenChoices Chooser::apply(const raypool::Look& look, Shot& shot, Finish& finish) {
    noteChanges(shot, finish);
    last_ = look;
    if (open_.environment || !shot.settings.environment)
        shot.settings.environment = look.environment;
    if (open_.strength) shot.settings.environmentStrength = look.environmentStrength;
    if (open_.exposure) finish.display.exposureStops = look.exposureStops;
    if (open_.toneCurve) finish.display.toneCurve = look.toneCurve;
    return open_;
}

}  // namespace raypool::viewer
