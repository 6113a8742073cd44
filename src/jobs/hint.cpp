#include "jobs/hint.hpp"

#include <fmt/format.h>

#include <cmath>

#include "image/brightness.hpp"

namespace raypool::jobs {
namespace {

constexpr double kMiddleGrey = 0.18;

std::string exposureToTry(const Job& job, float typical) {
    const double stops = job.display.exposureStops + std::log2(kMiddleGrey / typical);
    return fmt::format("‹exposure={}›", std::lround(stops));
}

std::string whyBlack(const Job& job, const SceneInfo& scene, float typical) {
    const RenderSettings& settings = job.settings;
    if (settings.bounces == 0) return "with no bounce only emitters show; try ‹bounces=12›";
    if (settings.sampling == Sampling::Bsdf && scene.lamps > 0) {
        return "‹sampling=bsdf› cannot find lamps; try ‹sampling=mis›";
    }
    const bool hasOnlySpecks = typical == 0 || typical > kMiddleGrey;  // exposure will not help
    if (!hasOnlySpecks) return "the light is dim; try " + exposureToTry(job, typical);
    if (!job.load.suns.empty() || !job.load.areaLights.empty() || !job.load.lights.empty()) {
        return "the added lights do not reach what the camera sees; try ‹env=studio›";
    }
    return "light does not reach what the camera sees; inside a closed room, try "
           "‹area-light=X,Y,Z,1,20,20,20› with a point in it";
}

}  // namespace

std::string brightnessHint(const Image& picture, const Job& job, const SceneInfo& scene,
                           bool isShown) {
    if (job.settings.bounces == 0 && !picture.channels.empty()) return "";  // a run for AOVs
    const auto [verdict, typical] = image::judgeBrightness(picture, job.display.exposureStops);
    using enum image::Brightness::Verdict;
    // An EXR has no exposure, so only the lack of any light is a fault in it.
    if (!isShown && typical > 0) return "";
    switch (verdict) {
        case White: return "the picture is burnt out to white; try " + exposureToTry(job, typical);
        case Black: return "the picture is nearly all black: " + whyBlack(job, scene, typical);
        case Empty: return "the picture is empty: the camera sees no surface; try ‹azimuth=30›";
        case Fine: break;
    }
    return "";
}

}  // namespace raypool::jobs
