#include "cli/hint.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "image/brightness.hpp"

namespace raypool::cli {
namespace {

constexpr double kMiddleGrey = 0.18;
constexpr double kBlenderLampFactor = 683;

std::string exposureToTry(const RenderOptions& options, float typical) {
    const double stops = options.display.exposureStops + std::log2(kMiddleGrey / typical);
    return fmt::format("--exposure {}", std::lround(stops));
}

bool hasLights(const SceneInfo& scene) {
    return scene.lamps > 0 || scene.emissiveTriangles > 0;
}

bool hasOwnLamps(const RenderOptions& options, const SceneInfo& scene) {
    return scene.lamps > options.load.suns.size();
}

std::string whyWhite(const RenderOptions& options, const SceneInfo& scene, float typical) {
    const std::string exposure = exposureToTry(options, typical);
    if (hasOwnLamps(options, scene) && scene.lightScale == 1) {
        return fmt::format(
            "Blender exports lamps 683 times as bright as it shows them; try "
            "--light-scale {:.3g} or {}",
            1 / kBlenderLampFactor, exposure);
    }
    return "the light is strong; try " + exposure;
}

std::string whyBlack(const RenderOptions& options, const SceneInfo& scene, float typical) {
    const RenderSettings& settings = options.settings;
    if (settings.bounces == 0) return "with no bounce only emitters show; try --bounces 12";
    if (settings.sampling == Sampling::Bsdf && scene.lamps > 0) {
        return "--sampling bsdf cannot find lamps; try --sampling mis";
    }
    const bool hasEnvironment = settings.environment || !options.environmentFile.empty();
    if (typical == 0 || typical > kMiddleGrey) {  // none, or only specks: exposure will not help
        if (hasLights(scene) && !hasEnvironment) {
            return "the scene's lights do not reach what the camera sees; try --env studio";
        }
        return "light does not reach what the camera sees; inside a closed room, try "
               "--area-light X,Y,Z,1,20,20,20 with a point in it";
    }
    const std::string exposure = exposureToTry(options, typical);
    if (hasLights(scene)) return "the scene's lights are dim; try " + exposure;
    return fmt::format(
        "the only light is the environment, and little of it reaches an interior; "
        "try --env-strength {:.3g} or {}",
        settings.environmentStrength * kMiddleGrey / typical, exposure);
}

}  // namespace

std::string lookLine(const RenderOptions& asGiven, const SceneInfo& scene, const Look& inEffect) {
    std::vector<std::string> choices;
    if (!asGiven.settings.environment && asGiven.environmentFile.empty() && hasLights(scene)) {
        choices.emplace_back(inEffect.environment == studioEnvironment()
                                 ? "--env studio, as the scene's lights leave it dark"
                                 : "--env 0,0,0, as the scene lights itself");
    }
    if (!asGiven.load.lightScale && scene.lightScale != 1) {
        choices.push_back(
            fmt::format("--light-scale {:.6g}, for Blender's units", scene.lightScale));
    }
    const bool isDisplayed = asGiven.output.extension() != ".exr";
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
    switch (verdict) {
        case White:
            return "the picture is burnt out to white: " + whyWhite(options, scene, typical);
        case Black: return "the picture is nearly all black: " + whyBlack(options, scene, typical);
        case Empty: return "the picture is empty: the camera sees no surface; try --azimuth 30";
        case Fine: break;
    }
    return "";
}

}  // namespace raypool::cli
