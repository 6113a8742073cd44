#include <fmt/core.h>

#include <memory>

#include "apps/cli/batch_options.hpp"
#include "apps/cli/hint.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/cli/progress.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "batch/layout.hpp"
#include "batch/run.hpp"
#include "core/files.hpp"
#include "core/reports.hpp"
#include "core/stopwatch.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kBatchExamples =
    R"(  raypool batch shoe.glb -o shots --turntable 36 --all-variants --background 1,1,1
  raypool batch fox.glb -o walk --animation Walk --frames 0:23
  raypool batch --list models.txt --root models -o data --sphere 100 --normalize sphere \
      --size 512x512 --transparent --aov depth,normal --aov-format npy --shard 0/8

Running it again does only what is missing.)";

void checkBatchOutputs(const BatchOptions& options, const batch::Job& job) {
    const RenderOptions& render = options.render;
    if (render.stats.empty()) return makeFolder(job.output);
    // The statistics may be meant for the folder itself.
    if (std::error_code absent; !exists(render.stats, absent)) makeFolder(job.output);
    std::vector<FileRole> taken{{"the environment", render.environmentFile},
                                {"the config file", render.config},
                                {"the list", options.list},
                                {"the poses", options.poses},
                                {"the manifest", manifestPath(job)},
                                {"the status file", statusPath(job)}};
    for (const batch::SceneEntry& scene : job.scenes) taken.push_back({"a scene", scene.file});
    checkOutputs({{"--stats", render.stats}}, taken);
    checkReportWritable(render.stats, ReportKind::Stats);
    makeFolder(job.output);
}

// Tells the user how a batch goes.
class BatchNarrator {
public:
    explicit BatchNarrator(const RenderOptions& options)
        : options_(options), progress_(!options.quiet) {}

    batch::Listener listener() {
        return {std::bind_front(&BatchNarrator::onDevice, this),
                std::bind_front(&BatchNarrator::onScene, this, "warning: "),
                std::bind_front(&BatchNarrator::onScene, this, "failed: "),
                std::bind_front(&BatchNarrator::onLook, this),
                std::bind_front(&BatchNarrator::onProgress, this)};
    }

    void conclude(const batch::Tally& tally) {
        progress_.erase();
        const bool interrupted = stopSignal() != 0;
        const double seconds = clock_.seconds();
        if (!options_.stats.empty()) {
            writeReport(options_.stats, ReportKind::Stats,
                        toJson(BatchReport{device_, tally, seconds, interrupted}));
        }
        if (options_.quiet && !interrupted && tally.failedScenes == 0) return;
        std::string text = fmt::format("wrote {} pictures to {} in {:.2f} s", tally.rendered,
                                       options_.output.string(), seconds);
        if (tally.kept > 0) text += fmt::format("; {} were there already", tally.kept);
        if (tally.failedScenes > 0)
            text += fmt::format("; scenes that failed: {}", tally.failedScenes);
        say(interrupted ? "interrupted; " : "", text);
    }

private:
    void onDevice(const DeviceInfo& device) {
        progress_.erase();
        device_ = device.name;
        warnOfSoftware(options_, device);
        if (!options_.quiet) say("", "rendering on " + device.name);
    }

    void onScene(const char* label, const batch::SceneEntry& scene, const std::string& message) {
        progress_.erase();
        const std::string name = scene.file.string();
        say(label,
            message.starts_with(name + ":") ? message : fmt::format("{}: {}", name, message));
    }

    void onLook(const batch::SceneEntry& scene, const SceneInfo& info, const Look& look) {
        const std::string line = options_.quiet ? "" : lookLine(options_, info, look);
        if (!line.empty()) onScene("", scene, line);
    }

    bool onProgress(const batch::Tally& tally) {
        const double made = static_cast<double>(tally.rendered) + tally.partRendered;
        const auto kept = static_cast<double>(tally.kept);
        const auto expected = static_cast<double>(tally.expected);
        if (made > 0) {
            const double seconds = clock_.seconds();
            progress_.update(
                (made + kept) / expected,
                fmt::format("{} of {} pictures", tally.rendered + tally.kept, tally.expected),
                seconds, seconds * (expected - kept - made) / made);
        }
        return stopSignal() == 0;
    }

    const RenderOptions& options_;
    Stopwatch clock_;
    Progress progress_;
    std::string device_;
};

int runBatchCommand(const BatchOptions& options) {
    BatchNarrator narrator(options.render);
    const batch::Job job = jobOf(options);
    if (job.denoise) checkDenoiser();
    checkBatchOutputs(options, job);
    deferFirstSignal();
    const batch::Tally tally = batch::runBatch(job, narrator.listener());
    narrator.conclude(tally);
    if (stopSignal() != 0) return StoppedBySignal + stopSignal();
    return tally.failedScenes > 0 ? CheckFailed : Done;
}

}  // namespace

Command batchCommand() {
    const auto options = std::make_shared<BatchOptions>();
    return {"batch", "Render turntables, animations and data sets", kBatchExamples,
            batchOptionGroups(*options), [options] { return runBatchCommand(*options); }};
}

}  // namespace raypool::cli
