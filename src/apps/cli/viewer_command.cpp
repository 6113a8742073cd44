#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "apps/viewer/viewer.hpp"
#include "jobs/choices.hpp"
#include "raypool/run.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kViewExamples = R"(  raypool view model.glb
  raypool view room.gltf --env sky.hdr --size 1920x1080 --spp 1024
  raypool render --config room-001.toml

In the window, H lists the keys, and V saves the view as such a config file.)";

// These are taken, so that one config file serves both commands, but they mean nothing here.
constexpr std::array<std::string_view, 5> kIdleOptions{"time", "checkpoint", "stats", "trace",
                                                       "tree"};
void reportNotice(viewer::Tone tone, const std::string& text, bool quiet) {
    if (tone == viewer::Tone::Failure) say("error: ", text);
    if (tone == viewer::Tone::Warning) say("warning: ", text);
    if (tone == viewer::Tone::News && !quiet) say("", text);
}

// What the user has changed in the window counts as given.
std::string describeViewersLook(Job job, const SceneInfo& scene, const Look& look,
                                const viewer::OpenChoices& chosen) {
    if (!chosen.environment) job.given["env"];
    if (!chosen.strength) job.given["env-strength"];
    if (!chosen.exposure) job.given["exposure"];
    if (!chosen.toneCurve) job.given["tonemap"];
    return withFlags(jobs::lookNote(job, scene, look, /*isShown=*/true));
}

void saveView(Job job, const std::filesystem::path& path, const viewer::SavedView& view) {
    const Camera& camera = view.shot.camera;
    const bool isNamed = camera.orthographicHeight && view.fileCamera;
    job.view = isNamed ? ViewOptions{.camera = view.fileCamera, .nearPlane = camera.nearPlane}
                       : viewOptionsOf(camera);
    job.input = view.source.scene;
    job.load = view.source.load;
    job.environmentFile = view.source.environment;
    job.settings = view.shot.settings;
    if (job.display.background) job.settings.transparent = false;
    job.budget.samples = view.shot.samples;
    job.denoise = view.shot.denoise;
    job.display = view.finish.display;
    job.autoExposure = view.finish.autoExposure;
    writeSavedView(path, job);
}

viewer::Setup setupOf(const Job& job) {
    viewer::Setup setup{
        .device = job.device,
        .source = {job.input, job.load, job.environmentFile},
        .shot = {.settings = job.settings, .denoise = job.denoise},
        .finish = {job.display, job.autoExposure},
        .sizeIsExact = job.isGiven("size"),
        .savePrefix = std::filesystem::path(job.output).replace_extension(),
        .open = {!job.isGiven("env") && job.viewVersion != 1, !job.isGiven("env-strength"),
                 !job.isGiven("exposure"), !job.isGiven("tonemap")},
    };
    RenderSettings& settings = setup.shot.settings;
    settings.transparent = settingsOf(job).transparent;
    if (!setup.sizeIsExact) std::tie(settings.width, settings.height) = std::pair(1280, 720);
    setup.shot.samples = samplesOf({job.budget.samples.value_or(setup.shot.samples)}, settings);
    setup.describeLook = std::bind_front(describeViewersLook, job);
    setup.firstCamera = [job](const Scene& scene, uint32_t width, uint32_t height) {
        return chooseShot({.view = job.view, .settings = {width, height}}, scene).camera;
    };
    setup.writeView = std::bind_front(saveView, job);
    setup.report = [quiet = job.quiet](viewer::Tone tone, const std::string& text) {
        reportNotice(tone, text, quiet);
    };
    setup.shouldStop = [] { return stopSignal() != 0; };
    return setup;
}

int runOrbitBenchmark(const viewer::Setup& setup, double seconds) {
    if (setup.source.scene.empty()) {
        throw Error(ErrorCode::InvalidArgument, "--benchmark needs a SCENE");
    }
    const viewer::OrbitTimings timings = viewer::timeOrbit(setup, seconds);
    printResult(fmt::format(
        "{} at {}x{}: {} frames, {:.1f} frames/s, longest frame {:.1f} ms, longest submit {:.1f} "
        "ms\n",
        printable(timings.device), setup.shot.settings.width, setup.shot.settings.height,
        timings.frames, timings.frames / timings.seconds, timings.longestFrameMs,
        timings.longestSubmitMs));
    return Done;
}

int runViewer(const Job& job, std::optional<double> benchmarkSeconds) {
    for (const std::string_view name : kIdleOptions) {
        if (job.isGiven(name)) say("warning: ", fmt::format("the viewer ignores --{}", name));
    }
    if (job.device == "reference") {
        throw Error(
            ErrorCode::InvalidArgument,
            "--device: the viewer needs a Vulkan device; 'raypool render' has the reference");
    }
    if (job.denoise) checkDenoiser();
    const viewer::Setup setup = setupOf(job);
    if (benchmarkSeconds) return runOrbitBenchmark(setup, *benchmarkSeconds);

    deferFirstSignal();
    viewer::runWindow(setup);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command viewerCommand() {
    const auto seconds = std::make_shared<std::optional<double>>();
    Command command =
        jobCommand(JobKind::View, "view", "Explore a scene in a window", kViewExamples,
                   [seconds](const Job& job) { return runViewer(job, *seconds); });
    command.groups.front().options.push_back({"benchmark", "SECONDS",
                                              "Time an orbit at the full size, with no window",
                                              number(*seconds, {0.001, 3600})});
    return command;
}

}  // namespace raypool::cli
