#include "apps/cli/render_report.hpp"

#include <fmt/core.h>

#include "apps/cli/hint.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"

namespace raypool::cli {

void reportScene(const SceneInfo& info) {
    for (const std::string& warning : info.warnings) say("warning: ", warning);
    for (const std::string& part : info.ignored) say("warning: ignored: ", part);
}

void reportLook(const RenderOptions& asGiven, const SceneInfo& scene, const Look& look) {
    if (!look.warning.empty()) say("warning: ", look.warning);
    const bool isMute = asGiven.quiet || asGiven.firstReleaseView;
    if (const std::string line = isMute ? "" : lookLine(asGiven, scene, look); !line.empty())
        say("", line);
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

void reportEnd(const RenderOptions& options, const std::filesystem::path& written,
               const RenderStats& stats, uint64_t newPaths, double seconds) {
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
    const std::string kept =
        written == options.output ? "" : fmt::format("; {} is as it was", options.output.string());
    say(interrupted ? "interrupted; " : "",
        fmt::format("wrote {}: {} spp in {:.2f} s, {:.2f} Mpaths/s{}", written.string(),
                    stats.samplesPerPixel, seconds,
                    newPaths == 0 ? 0 : 1e-6 * static_cast<double>(newPaths) / seconds, kept));
}

}  // namespace raypool::cli
