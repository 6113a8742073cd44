#include <fmt/format.h>

#include <memory>

#include "api/aovs.hpp"
#include "api/early_renderer.hpp"
#include "api/focus.hpp"
#include "api/picture_files.hpp"
#include "batch/parts.hpp"
#include "cli/command.hpp"
#include "cli/describe.hpp"
#include "cli/hint.hpp"
#include "cli/json_reports.hpp"
#include "cli/outputs.hpp"
#include "cli/render_loop.hpp"
#include "cli/render_options.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"
#include "core/files.hpp"
#include "core/stopwatch.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kRenderExamples = R"(  raypool render model.glb -o model.png
  raypool render room.gltf -o room.exr --size 1920x1080 --time 60 --camera Door
  raypool render part.obj -o part.png --env sky.hdr --azimuth -45 --elevation 30
  raypool render --config shot.toml --spp 16

Ctrl-C writes the picture so far; a second one quits at once.)";

std::vector<FileRole> outputsOf(const RenderOptions& options, const Checkpoint& checkpoint) {
    const std::filesystem::path sibling = api::siblingExr(options.output);
    return {{"the picture", options.output},
            {"the AOVs' file", api::namesOf(options.settings.aovs).empty() ? "" : sibling},
            {"--stats", options.stats},
            {"--trace", options.trace},
            {"--checkpoint", checkpoint.file}};
}

// The faults that need no scene to be seen.
void checkRequest(const RenderOptions& options, const Checkpoint& checkpoint) {
    checkViewOptions(options.view);
    if (!checkpoint.file.empty() && options.device == "reference") {
        throw Error(ErrorCode::InvalidArgument,
                    "--checkpoint needs a Vulkan device, not the reference");
    }
    checkOutputs(outputsOf(options, checkpoint), {{"the scene", options.input},
                                                  {"the environment", options.environmentFile},
                                                  {"the config file", options.config}});
    if (options.denoise) checkDenoiser();
}

void reportScene(const SceneInfo& info) {
    for (const std::string& warning : info.warnings) say("warning: ", warning);
    for (const std::string& part : info.ignored) say("warning: ignored: ", part);
}

void reportStart(const RenderOptions& options, const View& view, const DeviceInfo& device,
                 const RenderStats& resumed) {
    warnOfSoftware(options, device);
    if (view.camera.focusDistance && !view.camera.fStop) {
        say("warning: ", "--focus does nothing without --f-stop");
    }
    if (options.quiet) return;
    say("", fmt::format("rendering {} at {}x{} on {}", options.input.string(), view.width,
                        view.height, device.name));
    if (resumed.samplesPerPixel > 0)
        say("", fmt::format("resuming at {} spp", resumed.samplesPerPixel));
}

void reportEnd(const RenderOptions& options, const RenderStats& stats, uint64_t newPaths,
               double seconds) {
    if (stats.nonfiniteSamples > 0) {
        say("warning: ", fmt::format("left out {} non-finite samples", stats.nonfiniteSamples));
    }
    const bool interrupted = stopSignal() != 0;
    if (stats.unfinishedPixels > 0 && !interrupted) {
        say("warning: ",
            fmt::format("{} pixels are still above the noise level; allow more --spp or --time",
                        stats.unfinishedPixels));
    }
    if (options.quiet && !interrupted) return;
    say(interrupted ? "interrupted; " : "",
        fmt::format("wrote {}: {} spp in {:.2f} s, {:.2f} Mpaths/s", options.output.string(),
                    stats.samplesPerPixel, seconds,
                    newPaths == 0 ? 0 : 1e-6 * static_cast<double>(newPaths) / seconds));
}

void writeStats(const RenderOptions& options, const Renderer& renderer, const Image& picture,
                const Timings& seconds) {
    const bool usesDriver = options.settings.traversal == Traversal::Driver;
    const auto scheduler = static_cast<size_t>(options.settings.scheduler);
    const std::string json = toJson(RenderReport{
        .device = renderer.device().name,
        .scheduler =
            renderer.device().type == "cpu" || usesDriver ? "none" : kSchedulerNames.at(scheduler),
        .picture = picture,
        .stats = renderer.stats(),
        .seconds = seconds,
        .interrupted = stopSignal() != 0,
        .exposureStops = options.display.exposureStops,
    });
    writeFileAtomically(options.stats, json);
}

// A plain mean of samples says which they are, so that merge can take it.
Image developPicture(const RenderOptions& options, const Renderer& renderer,
                     batch::Description description) {
    Image picture = renderer.image();
    if (options.denoise) return api::denoiseKeeping(std::move(picture), options.settings.aovs);
    if (options.settings.noise) return picture;
    description.erase("--first-sample");
    if (const auto& colour = options.display.background) {
        description["--background"] = fmt::format("{}", fmt::join(*colour, ","));
    }
    const uint32_t first = options.settings.firstSample;
    batch::labelPart(picture, description, {{first, first + renderer.stats().samplesPerPixel}});
    return picture;
}

int runRender(RenderOptions options, Checkpoint checkpoint) {
    const Stopwatch total;
    const api::Budget budget = budgetOf(options);
    checkRequest(options, checkpoint);

    api::EarlyRenderer opening(options.device);
    Timings seconds;
    const Stopwatch loading;
    RenderSettings settings = settingsOf(options);
    if (options.denoise) settings.aovs = api::withGuides(settings.aovs);
    const Scene scene = Scene::load(options.input, options.load);
    checkSideFilesAreKept(outputsOf(options, checkpoint), scene.info());
    View view = chooseView(options.view, scene);
    settings.width = view.width;
    settings.height = view.height;
    checkpoint.description = describeRender(options, settings, view.camera, scene.info());
    seconds.load = loading.seconds();
    reportScene(scene.info());

    const Stopwatch building;
    const uint64_t pixels = uint64_t{view.width} * view.height;
    Renderer renderer = std::move(opening).take();
    if (!options.trace.empty()) renderer.startTrace();
    renderer.setScene(scene, {options.tree, api::expectedPaths(budget, pixels), settings});
    api::focusOnCentre(view.camera, renderer, scene.info(), settings);
    renderer.restart(view.camera, settings);
    resumeFrom(checkpoint, renderer, budget);
    const RenderStats resumed = renderer.stats();
    seconds.build = building.seconds();
    deferFirstSignal();
    reportStart(options, view, renderer.device(), resumed);

    const Rendered rendered = renderWithin(renderer, budget, checkpoint, pixels, !options.quiet);
    seconds.render = rendered.seconds;
    const Image picture = developPicture(options, renderer, checkpoint.description);
    if (options.autoExposure) options.display.exposureStops = renderer.meterExposure(picture);
    api::writePicture(options.output, picture, options.display);
    seconds.total = total.seconds();
    if (!options.stats.empty()) writeStats(options, renderer, picture, seconds);
    if (!options.trace.empty()) writeFileAtomically(options.trace, renderer.traceJson());
    reportEnd(options, renderer.stats(), renderer.stats().paths - resumed.paths, seconds.render);
    const std::string hint = options.quiet ? "" : brightnessHint(picture, options, scene.info());
    if (!hint.empty()) say("hint: ", hint);
    if (rendered.unsavedBecause) std::rethrow_exception(rendered.unsavedBecause);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command renderCommand() {
    const auto options = std::make_shared<RenderOptions>();
    const auto checkpoint = std::make_shared<Checkpoint>();
    std::vector<OptionGroup> groups = renderOptionGroups(*options);
    groups.push_back(
        {"Long renders",
         {fileOption("checkpoint", "Save the samples here, and go on from them", checkpoint->file),
          {"checkpoint-every", "SECONDS", "Between saves (default: 300)",
           number(checkpoint->everySeconds, {0, 1e9})}}});
    return {"render", "Render a scene to a PNG or an EXR", kRenderExamples, groups,
            [options, checkpoint] { return runRender(*options, *checkpoint); }};
}

}  // namespace raypool::cli
