#include <fmt/core.h>

#include <array>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "apps/viewer/viewer.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kViewExamples = R"(  raypool view model.glb
  raypool view room.gltf --env sky.hdr --size 1920x1080 --spp 1024
  raypool view room.toml

In the window, H lists the keys, and Ctrl+S saves a scene file that 'render' takes too.)";

// These are taken, so that one config file serves both commands, but they mean nothing here.
constexpr std::array<std::string_view, 5> kIdleOptions{"time", "checkpoint", "stats", "trace",
                                                       "tree"};

void printTimings(const std::string& what, const viewer::FrameTimings& timings) {
    printResult(fmt::format(
        "{}: {} frames, {:.1f} frames/s, longest frame {:.1f} ms, longest submit {:.1f} ms\n",
        printable(what), timings.frames, timings.frames / timings.seconds, timings.longestFrameMs,
        timings.longestSubmitMs));
}

int runViewerBenchmark(const Job& job, const Listener& listener, double seconds) {
    if (job.input.empty()) throw Error(ErrorCode::InvalidArgument, "--benchmark needs a SCENE");
    const viewer::ViewerTimings timings = viewer::timeViewer(job, listener, seconds);
    printTimings(fmt::format("{} at {}x{}", timings.device, timings.width, timings.height),
                 timings.orbit);
    if (timings.drag.frames > 0)
        printTimings(fmt::format("dragging '{}'", timings.dragged), timings.drag);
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
    if (job.settings.denoise) checkDenoiser();
    const Listener listener{.keepGoing = [](const Progress&) { return stopSignal() == 0; },
                            .onMessage =
                                [&job](Tone tone, const std::string& message) {
                                    if (tone == Tone::Failure) return say("error: ", message);
                                    if (tone != Tone::Note || !job.quiet) say(tone, message);
                                }};
    if (benchmarkSeconds) return runViewerBenchmark(job, listener, *benchmarkSeconds);

    deferFirstSignal();
    viewer::runWindow(job, listener);
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : Done;
}

}  // namespace

Command viewerCommand() {
    const auto seconds = std::make_shared<std::optional<double>>();
    Command command =
        jobCommand(JobKind::View, "view", "Explore and edit a scene in a window", kViewExamples,
                   [seconds](const Job& job) { return runViewer(job, *seconds); });
    command.groups.front().options.push_back({"benchmark", "SECONDS",
                                              "Time an orbit and a drag, with no window",
                                              number(*seconds, {0.001, 3600})});
    return command;
}

}  // namespace raypool::cli
