#include <fmt/core.h>

#include <memory>

#include "api/focus.hpp"
#include "api/picture_files.hpp"
#include "cli/command.hpp"
#include "cli/hint.hpp"
#include "cli/json_reports.hpp"
#include "cli/outputs.hpp"
#include "cli/render_loop.hpp"
#include "cli/render_options.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/stopwatch.hpp"

namespace raypool::cli {
namespace {

constexpr uint32_t kDefaultSamples = 256;

constexpr const char* kRenderExamples = R"(  raypool render model.glb -o model.png
  raypool render room.gltf -o room.exr --size 1920x1080 --time 60 --camera Door
  raypool render part.obj -o part.png --env sky.hdr --azimuth -45 --elevation 30
  raypool render --config shot.toml --spp 16

Ctrl-C writes the picture so far; a second one quits at once.)";

Budget budgetOf(const RenderOptions& options) {
    const uint32_t most = limits::kSamples - options.settings.firstSample;
    const uint32_t samples = options.samples.value_or(options.seconds ? most : kDefaultSamples);
    if (samples > most) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("--first-sample plus --spp must be at most {}", limits::kSamples));
    }
    return {samples, options.seconds};
}

std::vector<FileRole> outputsOf(const RenderOptions& options) {
    const Aovs& aovs = options.settings.aovs;
    const bool anyAov = aovs.baseColor || aovs.normal || aovs.depth || aovs.id;
    const std::filesystem::path sibling = api::siblingExr(options.output);
    return {{"the picture", options.output},
            {"the AOVs' file", anyAov ? sibling : ""},
            {"--stats", options.stats},
            {"--trace", options.trace}};
}

void reportScene(const SceneInfo& info) {
    for (const std::string& warning : info.warnings) say("warning: ", warning);
    for (const std::string& part : info.ignored) say("warning: ignored: ", part);
}

void reportStart(const RenderOptions& options, const View& view, const DeviceInfo& device) {
    if (options.device == "auto" && device.type == "software") {
        say("warning: ", fmt::format("no usable GPU; rendering in software on {}", device.name));
    }
    if (view.camera.focusDistance && !view.camera.fStop) {
        say("warning: ", "--focus does nothing without --f-stop");
    }
    if (options.quiet) return;
    say("", fmt::format("rendering {} at {}x{} on {}", options.input.string(), view.width,
                        view.height, device.name));
}

void reportEnd(const RenderOptions& options, const RenderStats& stats, double seconds) {
    if (stats.nonfiniteSamples > 0) {
        say("warning: ", fmt::format("left out {} non-finite samples", stats.nonfiniteSamples));
    }
    const bool interrupted = stopSignal() != 0;
    if (options.quiet && !interrupted) return;
    say(interrupted ? "interrupted; " : "",
        fmt::format("wrote {}: {} spp in {:.2f} s, {:.2f} Mpaths/s", options.output.string(),
                    stats.samplesPerPixel, seconds,
                    1e-6 * static_cast<double>(stats.paths) / seconds));
}

void writeText(const std::filesystem::path& path, const std::string& text) {
    writeFileAtomically(path, std::vector<uint8_t>(text.begin(), text.end()));
}

void writeStats(const RenderOptions& options, const Renderer& renderer, const Image& picture,
                const Timings& seconds) {
    const auto scheduler = static_cast<size_t>(options.settings.scheduler);
    const std::string json = toJson(RenderReport{
        .device = renderer.device().name,
        .scheduler = renderer.device().type == "cpu" ? "none" : kSchedulerNames.at(scheduler),
        .picture = picture,
        .stats = renderer.stats(),
        .seconds = seconds,
        .interrupted = stopSignal() != 0,
        .exposureStops = options.display.exposureStops,
    });
    writeText(options.stats, json);
}

int runRender(RenderOptions options) {
    const Stopwatch total;
    const Budget budget = budgetOf(options);
    checkViewOptions(options.view);
    checkOutputs(outputsOf(options), {{"the scene", options.input},
                                      {"the environment", options.environmentFile},
                                      {"the config file", options.config}});

    Timings seconds;
    const Stopwatch loading;
    RenderSettings settings = settingsOf(options);
    const Scene scene = Scene::load(options.input, options.load);
    checkSideFilesAreKept(outputsOf(options), scene.info());
    View view = chooseView(options.view, scene);
    settings.width = view.width;
    settings.height = view.height;
    seconds.load = loading.seconds();
    reportScene(scene.info());

    const Stopwatch building;
    Renderer renderer(scene, options.device);
    api::focusOnCentre(view.camera, renderer, scene.info(), settings);
    if (!options.trace.empty()) renderer.startTrace();
    renderer.restart(view.camera, settings);
    seconds.build = building.seconds();
    reportStart(options, view, renderer.device());

    seconds.render = renderWithin(renderer, budget, !options.quiet);
    const Image picture = renderer.image();
    if (options.autoExposure) options.display.exposureStops = renderer.meterExposure(picture);
    api::writePicture(options.output, picture, options.display);
    seconds.total = total.seconds();
    if (!options.stats.empty()) writeStats(options, renderer, picture, seconds);
    if (!options.trace.empty()) writeText(options.trace, renderer.traceJson());
    reportEnd(options, renderer.stats(), seconds.render);
    const std::string hint = options.quiet ? "" : brightnessHint(picture, options, scene.info());
    if (!hint.empty()) say("hint: ", hint);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command renderCommand() {
    const auto options = std::make_shared<RenderOptions>();
    return {"render", "Render a scene to a PNG or an EXR", kRenderExamples,
            renderOptionGroups(*options), [options] { return runRender(*options); }};
}

}  // namespace raypool::cli
