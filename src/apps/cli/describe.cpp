#include "apps/cli/describe.hpp"

#include <fmt/ranges.h>

#include "api/aovs.hpp"
#include "apps/cli/entries.hpp"
#include "core/digest.hpp"

namespace raypool::cli {

std::string environmentText(const Image& map) {
    if (map.rgba.size() == 4)
        return fmt::format("{}", fmt::join(std::span(map.rgba).first(3), ","));
    if (&map == studioEnvironment().get()) return "studio";
    const std::string_view bytes(reinterpret_cast<const char*>(map.rgba.data()),
                                 sizeof(float) * map.rgba.size());
    return fmt::format("a {}x{} map ({})", map.width, map.height, digestOf(bytes));
}

std::string cameraSummary(const Camera& camera) {
    std::string lens = fmt::format("{} degrees", camera.fovDegrees);
    if (const auto& k = camera.intrinsics) {
        lens = fmt::format("{}x{} with intrinsics {}", k->width, k->height,
                           std::array{k->fx, k->fy, k->cx, k->cy, k->skew});
    }
    if (const Distortion& d = camera.distortion; d != Distortion{}) {
        lens += fmt::format(", {} {}", d.fisheye ? "fisheye" : "distortion",
                            std::array{d.k1, d.k2, d.p1, d.p2, d.k3, d.k4, d.k5, d.k6});
    }
    if (camera.orthographicHeight) lens = fmt::format("{} high", *camera.orthographicHeight);
    return fmt::format("from {} to {}, up {}, {}", camera.eye, camera.target, camera.up, lens);
}

void addLoading(Entries& entries, const LoadOptions& load) {
    entries.add("--scene", load.sceneIndex);
    entries.add("--clay", load.clayAlbedo);
    entries.add("--flat-shading", load.flatShading);
    entries.add("--confine", load.confine);
    entries.add("--variant", load.variant);
    entries.add("--animation", load.animation);
    entries.add("--at", load.atSeconds);
    entries.add("--light-scale", load.lightScale.value_or(1));
    entries.add("--no-scene-lights", !load.sceneLights);
    entries.addChoice("--normalize", load.normalize, kNormalizeNames);
    for (const Sun& sun : load.suns) {
        entries.all["--sun"] +=
            fmt::format("({}, {}, {})", sun.azimuthDegrees, sun.elevationDegrees, sun.lux);
    }
    for (const AreaLight& light : load.areaLights) {
        entries.all["--area-light"] +=
            fmt::format("({}, {}, {})", light.centre, light.size, light.radiance);
    }
}

// The scheduler and the device change only the rounding, so a job may go on anywhere.
void addSettings(Entries& entries, const RenderSettings& settings) {
    entries.add("--bounces", settings.bounces);
    entries.add("--seed", settings.seed);
    entries.add("--first-sample", settings.firstSample);
    entries.addChoice("--sampling", settings.sampling, kSamplingNames);
    entries.add("--no-roulette", !settings.roulette);
    entries.addChoice("--filter", settings.filter, kFilterNames);
    if (settings.environment) entries.all["--env"] = environmentText(*settings.environment);
    entries.add("--env-strength", settings.environmentStrength);
    entries.add("--env-rotation", settings.environmentRotationDegrees);
    entries.add("--clamp", settings.clamp);
    entries.add("--transparent", settings.transparent);
    entries.add("--ground", settings.ground);
    entries.add("--aov", api::namesOf(settings.aovs));
    entries.addChoice("--normal-space", settings.aovs.normalSpace, kNormalSpaceNames);
    entries.add("--noise", settings.noise);
}

batch::Description describeRender(const RenderOptions& options, const RenderSettings& settings,
                                  const Camera& camera, const SceneInfo& scene) {
    Entries entries;
    addLoading(entries, options.load);
    addSettings(entries, settings);
    entries.add("--light-scale", scene.lightScale);
    if (camera.nearPlane > 0) entries.add("--near", camera.nearPlane);
    entries.all["--size"] = fmt::format("{}x{}", settings.width, settings.height);
    entries.add("--f-stop", options.view.fStop);
    entries.add("--focus", options.view.focus);
    entries.all["the camera"] = cameraSummary(camera);
    std::vector files{options.input};
    files.insert(files.end(), scene.sideFiles.begin(), scene.sideFiles.end());
    entries.all["the scene's content"] = digestOfFiles(files);
    return entries.all;
}

}  // namespace raypool::cli
