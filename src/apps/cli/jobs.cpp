// The commands that run a job of the library: render, batch and merge.
#include <fmt/format.h>

#include "apps/cli/command.hpp"
#include "apps/cli/progress.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "raypool/run.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kRenderExamples =
    R"(  raypool render model.glb -o model.png
  raypool render room.gltf -o room.exr --size 1920x1080 --time 60 --camera Door
  raypool render part.obj -o part.png --env sky.hdr --azimuth -45 --elevation 30
  raypool render --config shot.toml --spp 16

Ctrl-C writes the picture so far, beside any finished one; a second Ctrl-C quits at once.)";

constexpr const char* kBatchExamples =
    R"(  raypool batch shoe.glb -o shots --turntable 36 --all-variants --background 1,1,1
  raypool batch fox.glb -o walk --animation Walk --frames 0:23
  raypool batch --list models.txt --root models -o data --sphere 100 --normalize sphere \
      --size 512x512 --transparent --aov depth,normal --aov-format npy --shard 0/8

Running it again does only what is missing.)";

constexpr const char* kMergeExamples =
    R"(  raypool render room.glb -o a.exr --spp 512
  raypool render room.glb -o b.exr --spp 512 --first-sample 512
  raypool merge a.exr b.exr -o room.png)";

// `show` puts a job's progress on the bar.
Listener listenerFor(ProgressBar& bar, std::function<void(const Progress&)> show) {
    return {.keepGoing =
                [show = std::move(show)](const Progress& progress) {
                    if (stopSignal() == 0) show(progress);
                    return stopSignal() == 0;
                },
            .onMessage =
                [&bar](Tone tone, const std::string& message) {
                    bar.erase();
                    say(tone, message);
                },
            .onStart = deferFirstSignal};
}

int unlessStopped(int status) {
    return stopSignal() != 0 ? StoppedBySignal + stopSignal() : status;
}

int renderAndReport(const Job& job) {
    ProgressBar bar(!job.quiet);
    runRender(job, listenerFor(bar, [&](const Progress& progress) {
                  bar.update(progress, fmt::format("{} spp", progress.done));
              }));
    return unlessStopped(Done);
}

int batchAndReport(const Job& job) {
    ProgressBar bar(!job.quiet);
    const BatchResult result = runBatch(
        job, listenerFor(bar, [&](const Progress& progress) {
            if (progress.secondsLeft)
                bar.update(progress,
                           fmt::format("{} of {} pictures", progress.done, progress.total));
        }));
    bar.erase();
    std::string text = fmt::format("wrote {} pictures to {} in {:.2f} s", result.rendered,
                                   job.output.string(), result.seconds);
    if (result.kept > 0) text += fmt::format("; {} were there already", result.kept);
    if (result.failedScenes > 0)
        text += fmt::format("; scenes that failed: {}", result.failedScenes);
    if (!job.quiet || result.interrupted || result.failedScenes > 0)
        say(result.interrupted ? Tone::Stopped : Tone::Note, text);
    return unlessStopped(result.failedScenes > 0 ? CheckFailed : Done);
}

int mergeAndReport(const Job& job) {
    runMerge(job, {.onMessage = [](Tone tone, const std::string& message) { say(tone, message); }});
    return Done;
}

}  // namespace

Command renderCommand() {
    return jobCommand(JobKind::Render, "render",
                      "Render a scene to a PNG, a JPEG, a WebP or an EXR", kRenderExamples,
                      renderAndReport);
}

Command batchCommand() {
    return jobCommand(JobKind::Batch, "batch", "Render turntables, animations and data sets",
                      kBatchExamples, batchAndReport);
}

Command mergeCommand() {
    return jobCommand(JobKind::Merge, "merge",
                      "Combine renders of different samples into one picture", kMergeExamples,
                      mergeAndReport);
}

}  // namespace raypool::cli
