#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "api/checks.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/hint.hpp"
#include "apps/cli/render_options.hpp"
#include "apps/cli/saved_view.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kViewExamples = R"(  raypool view model.glb
  raypool view room.gltf --env sky.hdr --size 1920x1080 --spp 1024
  raypool render --config room-001.toml

In the window, H lists the keys, and V saves the view as such a config file.)";

// These are taken, so that one config file serves both commands, but they mean nothing here.
constexpr std::array<std::string_view, 5> kIdleOptions{"time", "checkpoint", "stats", "trace",
                                                       "tree"};
// Like those, these are no part of a saved view.
constexpr std::array<std::string_view, 4> kSessionOptions{kConfigOption, "quiet", "device",
                                                          "allow"};

struct ViewerOptions {
    RenderOptions render;
    std::optional<double> benchmarkSeconds;
    OptionTexts given;
};

void adaptOption(Option& option, ViewerOptions& into) {
    option.required = false;
    if (option.name == "size") option.help = "The window's, in pixels (default: 1280x720)";
    if (option.name == "spp") option.help = "Samples a pixel at which it rests (default: 256)";
    if (option.name == "output")
        option.help = "Save as FILE-001.png and on (default: the scene's name)";
    if (option.name == "device") option.help = "auto (default), gpu, or an index, name or UUID";
    if (std::ranges::count(kIdleOptions, option.name) > 0) {
        option.help = "Only for render";
        option.set = [name = option.name](const std::string&) {
            say("warning: ", fmt::format("the viewer ignores --{}", name));
        };
    } else if (std::ranges::count(kSessionOptions, option.name) == 0) {
        option.set = [&into, name = option.name, set = option.set](const std::string& text) {
            set(text);
            into.given[name].push_back(text);
        };
    }
}

void reportNotice(viewer::Tone tone, const std::string& text, bool quiet) {
    if (tone == viewer::Tone::Failure) say("error: ", text);
    if (tone == viewer::Tone::Warning) say("warning: ", text);
    if (tone == viewer::Tone::News && !quiet) say("", text);
}

// What the user has changed in the window counts as given.
std::string describeViewersLook(RenderOptions options, const SceneInfo& scene, const Look& look,
                                const viewer::OpenChoices& chosen) {
    options.output.clear();
    if (!chosen.environment) options.settings.environment = look.environment;
    options.strengthGiven = !chosen.strength;
    options.exposureGiven = !chosen.exposure;
    options.toneCurveGiven = !chosen.toneCurve;
    return lookLine(options, scene, look);
}

viewer::Setup setupOf(const ViewerOptions& all) {
    RenderOptions options = all.render;
    viewer::Setup setup{
        .device = options.device,
        // The viewer reads the environment itself, once its window is up.
        .source = {options.input, options.load, std::exchange(options.environmentFile, {})},
        .shot = {.settings = settingsOf(options), .denoise = options.denoise},
        .finish = {options.display, options.autoExposure},
        .sizeIsExact = options.view.size.has_value(),
        .savePrefix = options.output.replace_extension(),
    };
    RenderSettings& settings = setup.shot.settings;
    setup.open = {.environment = !settings.environment && setup.source.environment.empty() &&
                                 !options.firstReleaseView,
                  .strength = !options.strengthGiven,
                  .exposure = !options.exposureGiven,
                  .toneCurve = !options.toneCurveGiven};
    setup.describeLook = std::bind_front(describeViewersLook, options);
    if (options.view.size) std::tie(settings.width, settings.height) = *options.view.size;
    setup.shot.samples = options.samples.value_or(setup.shot.samples);
    api::checkSampleRange(settings.firstSample, setup.shot.samples);

    setup.firstCamera = [given = options.view](const Scene& scene, uint32_t w, uint32_t h) {
        ViewOptions view = given;
        view.size = {w, h};
        return chooseView(view, scene).camera;
    };
    setup.writeView = [&all](const std::filesystem::path& path, const viewer::SavedView& view) {
        writeSavedView(path, view, all.given);
    };
    setup.report = [quiet = options.quiet](viewer::Tone tone, const std::string& text) {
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

int runViewer(const ViewerOptions& options) {
    checkViewOptions(options.render.view);
    if (options.render.device == "reference") {
        throw Error(
            ErrorCode::InvalidArgument,
            "--device: the viewer needs a Vulkan device; 'raypool render' has the reference");
    }
    if (options.render.denoise) checkDenoiser();
    const viewer::Setup setup = setupOf(options);
    if (options.benchmarkSeconds) return runOrbitBenchmark(setup, *options.benchmarkSeconds);
    deferFirstSignal();
    viewer::runWindow(setup);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command viewerCommand() {
    const auto options = std::make_shared<ViewerOptions>();
    std::vector<OptionGroup> groups = renderOptionGroups(options->render);
    for (OptionGroup& group : groups) {
        for (Option& option : group.options) adaptOption(option, *options);
    }
    groups.front().options.push_back({"benchmark", "SECONDS",
                                      "Time an orbit at the full size, with no window",
                                      number(options->benchmarkSeconds, {0.001, 3600})});
    return {"view", "Explore a scene in a window", kViewExamples, std::move(groups),
            [options] { return runViewer(*options); }};
}

}  // namespace raypool::cli
