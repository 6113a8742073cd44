#include <fmt/format.h>

#include <memory>

#include "api/aovs.hpp"
#include "api/corrections.hpp"
#include "api/early_renderer.hpp"
#include "api/focus.hpp"
#include "apps/cli/choices.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/describe.hpp"
#include "apps/cli/hint.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/render_files.hpp"
#include "apps/cli/render_loop.hpp"
#include "apps/cli/render_report.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "batch/parts.hpp"
#include "core/reports.hpp"
#include "core/stopwatch.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kRenderExamples = R"(  raypool render model.glb -o model.png
  raypool render room.gltf -o room.exr --size 1920x1080 --time 60 --camera Door
  raypool render part.obj -o part.png --env sky.hdr --azimuth -45 --elevation 30
  raypool render --config shot.toml --spp 16

Ctrl-C writes the picture so far, beside any finished one; a second Ctrl-C quits at once.)";

// The faults that need no scene to be seen.
void checkRequest(const RenderOptions& options, const std::filesystem::path& checkpoint) {
    budgetOf(options);
    checkViewOptions(options.view);
    if (!checkpoint.empty() && options.device == "reference") {
        throw Error(ErrorCode::InvalidArgument,
                    "--checkpoint needs a Vulkan device, not the reference");
    }
    checkRenderFiles(options, checkpoint);
    if (options.denoise) checkDenoiser();
}

// All that is settled before a device is needed.
struct RenderPlan {
    RenderOptions options;  // with the look in effect
    RenderSettings settings;
    Scene scene;
    View view;
    api::PictureTarget target;
    batch::Label label;  // its look is what was chosen
    Timings seconds;
};

RenderPlan planRender(const RenderOptions& given, const std::filesystem::path& checkpoint,
                      const batch::Description& earlierChoices) {
    const Stopwatch loading;
    RenderOptions options = given;
    takeChoices(options, earlierChoices);
    RenderSettings settings = settingsOf(options);
    if (options.denoise) settings.aovs = api::withAovs(settings.aovs);
    const Scene scene = Scene::load(options.input, options.load);
    api::PictureTarget target = checkRenderFiles(given, checkpoint, scene.info());
    const View view = chooseView(options.view, scene);
    settings.width = view.width;
    settings.height = view.height;
    reportScene(scene.info());

    const Stopwatch choosing;
    const Look look = settleLook(options, settings, scene, view.camera);
    const double lookSeconds = choosing.seconds();
    settings.environment = look.environment;
    settings.environmentStrength = look.environmentStrength;
    options.display.exposureStops = look.exposureStops;
    options.display.toneCurve = look.toneCurve;
    reportLook(given, scene.info(), look);

    const batch::Label label{
        .settings = describeRender(options, settings, view.camera, scene.info()),
        .look = choicesIn(describeLook(look, scene.info()), given)};
    const Timings seconds{.load = loading.seconds() - lookSeconds, .look = lookSeconds};
    return {
        std::move(options), std::move(settings), scene, view, std::move(target), label, seconds};
}

// Starts the picture, from the checkpoint's samples if there are any.
void startPicture(RenderPlan& plan, Renderer& renderer, Checkpoint& checkpoint) {
    const RenderOptions& options = plan.options;
    if (!options.trace.empty()) renderer.startTrace();
    const uint64_t paths =
        api::expectedPaths(budgetOf(options), uint64_t{plan.view.width} * plan.view.height);
    renderer.setScene(plan.scene, {options.tree, paths, plan.settings});
    api::focusOnCentre(plan.view.camera, renderer, plan.scene.info(), plan.settings);
    renderer.restart(plan.view.camera, plan.settings);
    if (checkpoint.isOfFirstRelease() || givesPart(options)) {
        plan.label.corrections = fmt::to_string(fmt::join(
            api::correctionsSinceFirstRelease(plan.scene, plan.view.camera, plan.settings), ", "));
    }
    if (const auto cause = checkpoint.resume(renderer, plan.label, options, plan.scene)) {
        say("warning: ", "this is the checkpoint's picture, not today's, since " + *cause);
    }
}

void writeStats(const RenderPlan& plan, const Renderer& renderer, const Image& picture) {
    const RenderOptions& options = plan.options;
    const bool usesDriver = options.settings.traversal == Traversal::Driver;
    const auto scheduler = static_cast<size_t>(options.settings.scheduler);
    RenderReport report{
        .device = renderer.device().name,
        .scheduler =
            renderer.device().type == "cpu" || usesDriver ? "none" : kSchedulerNames.at(scheduler),
        .picture = picture,
        .stats = renderer.stats(),
        .seconds = plan.seconds,
        .interrupted = stopSignal() != 0,
        .display = options.display,
        .environment = options.environmentFile.empty() ? plan.label.settings.at("--env")
                                                       : options.environmentFile.string(),
        .environmentStrength = plan.settings.environmentStrength,
        .lightScale = plan.scene.info().lightScale,
    };
    for (const auto& choice : plan.label.look) report.chosen.push_back(choice.first);
    writeReport(options.stats, ReportKind::Stats, toJson(report));
}

// A plain mean of samples says which they are, and how to show them, so that merge can take it.
Image resolvePicture(const RenderPlan& plan, const Renderer& renderer, batch::Label label) {
    const RenderOptions& options = plan.options;
    Image picture = renderer.image();
    if (options.denoise) return api::denoiseKeeping(std::move(picture), options.settings.aovs);
    if (options.settings.noise) return picture;
    label.settings.erase("--first-sample");
    if (const auto& colour = options.display.background) {
        label.settings["--background"] = fmt::format("{}", fmt::join(*colour, ","));
    }
    label.look = describeDisplay(options.display, options.autoExposure);
    const uint32_t first = options.settings.firstSample;
    batch::labelPart(picture, label, {{first, first + renderer.stats().samplesPerPixel}});
    return picture;
}

int runRender(const RenderOptions& given, const CheckpointOptions& saving) {
    const Stopwatch total;
    checkRequest(given, saving.file);
    api::EarlyRenderer opening(given.device);
    Checkpoint checkpoint(saving);
    RenderPlan plan = planRender(given, saving.file, checkpoint.choices());
    RenderOptions& options = plan.options;

    const Stopwatch building;
    Renderer renderer = std::move(opening).take();
    startPicture(plan, renderer, checkpoint);
    const RenderStats resumed = renderer.stats();
    plan.seconds.build = building.seconds();
    deferFirstSignal();
    reportStart(options, plan.view, renderer.device(), resumed);

    const uint64_t pixels = uint64_t{plan.view.width} * plan.view.height;
    const Rendered rendered =
        renderWithin(renderer, budgetOf(options), checkpoint, pixels, !options.quiet);
    plan.seconds.render = rendered.seconds;
    Image picture = resolvePicture(plan, renderer, checkpoint.label());
    if (options.autoExposure) options.display.exposureStops = renderer.meterExposure(picture);
    const std::filesystem::path written = api::writeToTarget(
        plan.target, picture, options.display,
        rendered.cutShort ? api::Completion::Interrupted : api::Completion::Finished);
    plan.seconds.total = total.seconds();
    const RenderStats stats = renderer.stats();
    reportEnd(options, written, stats, stats.paths - resumed.paths, rendered.seconds);
    if (!options.stats.empty()) writeStats(plan, renderer, picture);
    if (!options.trace.empty()) writeReport(options.trace, ReportKind::Trace, renderer.traceJson());
    const std::string hint =
        options.quiet ? "" : brightnessHint(picture, options, plan.scene.info());
    if (!hint.empty()) say("hint: ", hint);
    if (!rendered.cutShort) checkWrittenAsAsked(plan.target, written);
    if (rendered.unsavedBecause) std::rethrow_exception(rendered.unsavedBecause);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command renderCommand() {
    const auto options = std::make_shared<RenderOptions>();
    const auto checkpoint = std::make_shared<CheckpointOptions>();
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
