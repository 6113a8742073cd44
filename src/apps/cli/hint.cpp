#include "apps/cli/hint.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "api/default_environment.hpp"
#include "image/brightness.hpp"

namespace raypool::cli {
namespace {

constexpr double kMiddleGrey = 0.18;

bool writesExr(const RenderOptions& options) {
    return options.output.extension() == ".exr" || options.output.extension() == ".EXR";
}

std::string exposureToTry(const RenderOptions& options, float typical) {
    const double stops = options.display.exposureStops + std::log2(kMiddleGrey / typical);
    return fmt::format("--exposure {}", std::lround(stops));
}

std::string whyBlack(const RenderOptions& options, const SceneInfo& scene, float typical) {
    const RenderSettings& settings = options.settings;
    if (settings.bounces == 0) return "with no bounce only emitters show; try --bounces 12";
    if (settings.sampling == Sampling::Bsdf && scene.lamps > 0) {
        return "--sampling bsdf cannot find lamps; try --sampling mis";
    }
    const bool hasOnlySpecks = typical == 0 || typical > kMiddleGrey;  // exposure will not help
    if (!hasOnlySpecks) return "the light is dim; try " + exposureToTry(options, typical);
    if (!options.load.suns.empty() || !options.load.areaLights.empty()) {
        return "the added lights do not reach what the camera sees; try --env studio";
    }
    return "light does not reach what the camera sees; inside a closed room, try "
           "--area-light X,Y,Z,1,20,20,20 with a point in it";
}

std::string lightChosen(const RenderOptions& asGiven, const Look& look) {
    if (look.environment != studioEnvironment()) return "--env 0,0,0, as the scene lights itself";
    const bool isScaled = !asGiven.strengthGiven && look.environmentStrength != 1;
    return fmt::format("--env studio{}, as the scene's lights leave it dark",
                       isScaled ? fmt::format(" --env-strength {}", look.environmentStrength) : "");
}

}  // namespace

std::string lookLine(const RenderOptions& asGiven, const SceneInfo& scene, const Look& inEffect) {
    std::vector<std::string> choices;
    if (!asGiven.settings.environment && asGiven.environmentFile.empty() && api::hasLights(scene)) {
        choices.push_back(lightChosen(asGiven, inEffect));
    }
    if (!asGiven.load.lightScale && scene.lightScale != 1) {
        choices.push_back(fmt::format("--light-scale {}, for Blender's units", scene.lightScale));
    }
    const bool isDisplayed = !writesExr(asGiven);
    if (isDisplayed && !asGiven.exposureGiven && inEffect.exposureStops != 0) {
        choices.push_back(fmt::format("--exposure {}, as the light is {}", inEffect.exposureStops,
                                      inEffect.exposureStops > 0 ? "dim" : "strong"));
    }
    if (isDisplayed && !asGiven.toneCurveGiven && inEffect.toneCurve == ToneCurve::None) {
        choices.emplace_back("--tonemap none, as the model is unlit");
    }
    return choices.empty() ? "" : fmt::format("chose {}", fmt::join(choices, "; "));
}

std::string brightnessHint(const Image& picture, const RenderOptions& options,
                           const SceneInfo& scene) {
    if (options.settings.bounces == 0 && !picture.channels.empty()) return "";  // a run for AOVs
    const auto [verdict, typical] = image::judgeBrightness(picture, options.display.exposureStops);
    using enum image::Brightness::Verdict;
    // An EXR has no exposure, so only the lack of any light is a fault in it.
    if (writesExr(options) && typical > 0) return "";
    switch (verdict) {
        case White:
            return "the picture is burnt out to white; try " + exposureToTry(options, typical);
        case Black: return "the picture is nearly all black: " + whyBlack(options, scene, typical);
        case Empty: return "the picture is empty: the camera sees no surface; try --azimuth 30";
        case Fine: break;
    }
    return "";
}

}  // namespace raypool::cli
