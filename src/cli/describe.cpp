#include "cli/describe.hpp"

#include <fmt/ranges.h>

#include "api/aovs.hpp"
#include "api/default_environment.hpp"
#include "core/digest.hpp"

namespace raypool::cli {
namespace {

// What is not set is left out, so stored work outlives the arrival of new options.
struct Entries {
    batch::Description all;

    template <typename Value>
    void add(const char* name, const Value& value) {
        all[name] = fmt::format("{}", value);
    }
    template <typename Value>
    void add(const char* name, const std::optional<Value>& value) {
        if (value) add(name, *value);
    }
    void add(const char* name, const std::string& text) { all[name] = fmt::format("{:?}", text); }
    void add(const char* name, const batch::Span& span) {
        all[name] = fmt::format("{}:{}", span.lowest, span.highest);
    }
    void add(const char* name, bool flag) {
        if (flag) all[name] = "set";
    }
    template <typename Item>
    void add(const char* name, const std::vector<Item>& list) {
        if (!list.empty()) all[name] = fmt::format("{}", list);
    }
    template <typename Enum>
    void addChoice(const char* name, Enum value, std::span<const std::string_view> names) {
        all[name] = names[static_cast<size_t>(value)];
    }
};

std::string environmentText(const Image& map) {
    if (map.rgba.size() == 4)
        return fmt::format("{}", fmt::join(std::span(map.rgba).first(3), ","));
    if (&map == studioEnvironment().get()) return "studio";
    const std::string_view bytes(reinterpret_cast<const char*>(map.rgba.data()),
                                 sizeof(float) * map.rgba.size());
    return fmt::format("a {}x{} map ({})", map.width, map.height, digestOf(bytes));
}

std::string cameraSummary(const Camera& camera) {
    const std::string lens = camera.orthographicHeight
                                 ? fmt::format("{} high", *camera.orthographicHeight)
                                 : fmt::format("{} degrees", camera.fovDegrees);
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
    entries.add("--light-scale", load.lightScale);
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

void addViews(Entries& entries, const ViewOptions& given, const batch::Views& views) {
    using enum batch::Views::Kind;
    if (views.kind == Turntable) entries.add("--turntable", views.count);
    if (views.kind == Sphere) entries.add("--sphere", views.count);
    if (views.kind == Poses) {
        std::string poses;
        for (const batch::Shot& shot : views.poses)
            poses += fmt::format("{}{}", cameraSummary(shot.camera), shot.size);
        entries.all["--poses"] = fmt::format("{} views ({})", views.count, digestOf(poses));
    }
    if (given.size)
        entries.all["--size"] = fmt::format("{}x{}", given.size->first, given.size->second);
    entries.add("--camera", given.camera);
    entries.add("--eye", given.eye);
    entries.add("--target", given.target);
    entries.add("--up", given.up);
    entries.add("--azimuth", given.azimuth);
    entries.add("--fov", given.fov);
    entries.add("--elevation", views.elevation);
    entries.add("--distance", views.distance);
    entries.add("--spin object", views.spinObject);
    entries.add("--f-stop", views.fStop);
    entries.add("--focus", views.focus);
}

}  // namespace

batch::Description describeRender(const RenderOptions& options, const RenderSettings& settings,
                                  const Camera& camera, const SceneInfo& scene) {
    Entries entries;
    addLoading(entries, options.load);
    addSettings(entries, settings);
    if (!settings.environment)
        entries.all["--env"] = environmentText(*api::defaultEnvironment(scene));
    entries.all["--size"] = fmt::format("{}x{}", settings.width, settings.height);
    entries.add("--f-stop", options.view.fStop);
    entries.add("--focus", options.view.focus);
    entries.all["the camera"] = cameraSummary(camera);
    std::vector files{options.input};
    files.insert(files.end(), scene.sideFiles.begin(), scene.sideFiles.end());
    entries.all["the scene's content"] = digestOfFiles(files);
    return entries.all;
}

batch::Description describeBatch(const RenderOptions& options, const batch::Job& job) {
    Entries entries;
    addLoading(entries, job.load);
    addSettings(entries, job.settings);
    addViews(entries, options.view, job.views);
    if (!job.times.empty()) {
        entries.all["--frames"] = fmt::format("{} from {} s to {} s", job.times.size(),
                                              job.times.front(), job.times.back());
    }
    entries.add("--variant", job.variants);
    entries.add("--all-variants", job.allVariants);
    entries.add("--spp", job.budget.samples);
    entries.add("--time", job.budget.seconds);
    entries.add("--device reference", job.device == "reference");
    entries.add("--denoise", job.denoise);
    entries.add("--background", job.display.background);
    entries.all["--exposure"] =
        job.autoExposure ? "auto" : fmt::to_string(job.display.exposureStops);
    entries.addChoice("--tonemap", job.display.toneCurve, kToneCurveNames);
    entries.all["--format"] = job.exr ? "exr" : "png";
    entries.all["--aov-format"] = job.npyAovs ? "npy" : "exr";
    return entries.all;
}

}  // namespace raypool::cli
