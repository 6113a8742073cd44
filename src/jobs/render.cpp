// One scene file to one picture, with its checkpoint and its reports.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <exception>

#include "api/corrections.hpp"
#include "api/early_renderer.hpp"
#include "api/scene_file/settings.hpp"
#include "api/settings/table.hpp"
#include "core/reports.hpp"
#include "core/stopwatch.hpp"
#include "jobs/budget.hpp"
#include "jobs/choices.hpp"
#include "jobs/hint.hpp"
#include "jobs/messages.hpp"
#include "jobs/next_frame.hpp"
#include "jobs/parts.hpp"
#include "jobs/picture_target.hpp"
#include "jobs/resume.hpp"
#include "jobs/stats.hpp"
#include "jobs/views.hpp"
#include "raypool/outputs.hpp"
#include "raypool/scene_file.hpp"

namespace raypool {
namespace jobs {
namespace {

bool wantsAovs(const Job& job) {
    return !api::namesOf(job.settings.aovs).empty();
}

bool writesExr(const Job& job) {
    return !job.output.empty() && siblingExr(job.output).empty();
}

// Whether the picture is a plain mean of samples in an EXR, which runMerge can take.
bool givesPart(const Job& job) {
    return !job.settings.denoise && !job.settings.noise && (writesExr(job) || wantsAovs(job));
}

std::vector<FileRole> outputsOf(const Job& job) {
    std::vector<FileRole> outputs{{"the picture", job.output}};
    if (!job.output.empty()) {
        siblingExr(job.output);  // refuses an unknown format
        for (const auto& path : pathsOf(aovFilesOf(job), job.output))
            outputs.push_back({"the AOVs' file", path});
    }
    outputs.insert(
        outputs.end(),
        {{"‹stats›", job.stats}, {"‹trace›", job.trace}, {"‹checkpoint›", job.checkpoint}});
    return outputs;
}

// `model.obj` to `model.png` would often replace the model's own texture.
PictureTarget checkAgainstScene(const Job& job, const SceneInfo& scene) {
    std::vector<FileRole> taken;
    taken.reserve(scene.sideFiles.size());
    for (const auto& file : scene.sideFiles) taken.push_back({"a file of the scene", file});
    checkOutputs(outputsOf(job), taken);
    checkReports(job);
    std::vector inputs = scene.sideFiles;
    inputs.push_back(job.environmentFile);
    return job.output.empty() ? PictureTarget{} : targetOf(job, aovFilesOf(job), inputs);
}

class RenderRun {
public:
    RenderRun(const Job& given, const Listener& listener)
        : given_(given), listener_(listener), job_(given), checkpoint_(given.checkpoint) {}

    // All that is settled before a device is needed.
    void plan() {
        const Stopwatch loading;
        takeChoices(job_, checkpoint_.choices());
        readEnvironment(job_);
        const Scene& scene = scene_.emplace(Scene::load(job_.input, job_.load));
        const SceneInfo& info = scene.info();
        target_ = checkAgainstScene(given_, info);
        const Shot shot = chooseShot(job_, scene);
        target_.aovs.depthScale = depthScaleFor(job_, info, {&shot, 1});
        view_ = {shot.camera, job_.settings.seed};
        std::tie(job_.settings.width, job_.settings.height) = shot.size;
        for (const std::string& warning : info.warnings) say(Tone::Warning, warning);
        for (const std::string& part : info.ignored) say(Tone::Warning, "ignored: " + part);

        const Stopwatch choosing;
        // An EXR takes no exposure, but as a part it keeps one for the merge.
        const Look look = lookFor(job_, settingsOf(job_), scene, {&view_.camera, 1},
                                  !writesExr(job_) || givesPart(job_));
        seconds_.look = choosing.seconds();
        adoptLook(job_, look, info);
        say(Tone::Warning, look.warning);
        say(Tone::Note, lookNote(given_, info, look, !writesExr(job_)));

        label_.settings = describeRender(job_, view_.camera, info);
        for (const char* name : kChosenSettings) {
            if (!given_.isGiven(name)) label_.look[keyOf(name)] = job_.text(name);
        }
        seconds_.load = loading.seconds() - seconds_.look;
    }

    // Starts the picture, from the checkpoint's samples if there are any.
    void start(Renderer& renderer, const Stopwatch& building) {
        const RenderSettings settings = settingsOf(job_);
        const uint64_t paths = expectedPaths(job_, uint64_t{settings.width} * settings.height);
        if (!job_.trace.empty()) renderer.startTrace();
        renderer.setScene(*scene_, {job_.tree, paths, settings, /*flatten=*/!scene_->isEdited(),
                                    samplesOf(job_.budget, settings)});
        focusOnCentre({&view_, 1}, renderer, *scene_, settings);
        const Shot shot{view_.camera};
        view_.next = NextFrames(job_, *scene_, {&shot, 1}).of(0, *scene_);
        renderer.restartViews({&view_, 1}, settings);
        if (checkpoint_.isOfFirstRelease() || givesPart(job_)) {
            const bool goesOn = checkpoint_.isOfFirstRelease() || settings.firstSample > 0;
            label_.corrections = fmt::to_string(fmt::join(
                api::correctionsSinceFirstRelease(*scene_, view_.camera, settings, goesOn), ", "));
        }
        if (const auto cause = checkpoint_.resume(renderer, label_, job_, *scene_))
            say(Tone::Warning, "this is the checkpoint's picture, not today's, since " + *cause);
        resumed_ = renderer.stats();
        seconds_.build = building.seconds();

        listener_.onStart();
        warnOfSoftware(job_, listener_, renderer.device());
        if (job_.view.focus && !job_.view.fStop)
            say(Tone::Warning, "‹focus› does nothing without ‹f-stop›");
        say(Tone::Note, fmt::format("rendering {} at {}x{} on {}", job_.input.string(),
                                    settings.width, settings.height, renderer.device().name));
        if (resumed_.samplesPerPixel > 0)
            say(Tone::Note, fmt::format("resuming at {} spp", resumed_.samplesPerPixel));
    }

    Rendered sample(Renderer& renderer) {
        if (isComplete(renderer, job_)) return resolveViews(renderer, job_, false);
        Stopwatch sinceSaved;
        const auto keepGoing = [&](const Progress& progress) {
            if (!listener_.keepGoing(progress)) return false;
            if (sinceSaved.seconds() < job_.checkpointSeconds) return true;
            save(renderer, /*isLast=*/false);
            sinceSaved = {};
            return true;
        };
        const Spent spent = spendBudget(renderer, job_.budget, job_.settings, keepGoing,
                                        {resumed_.samplesPerPixel});
        seconds_.render = spent.seconds;
        save(renderer, /*isLast=*/true);
        return resolveViews(renderer, job_, spent.interrupted);
    }

    void write(const Renderer& renderer, Rendered& rendered, const Stopwatch& total) {
        Image& picture = rendered.pictures.front();
        if (!job_.settings.denoise && !job_.settings.noise)
            label(picture, rendered.stats.samplesPerPixel);
        job_.display = rendered.display;
        if (!job_.output.empty()) {
            rendered.written = writeToTarget(
                target_, picture, rendered.display,
                rendered.interrupted ? Completion::Interrupted : Completion::Finished);
        }
        seconds_.total = total.seconds();
        warnOfFlaws(rendered, listener_);
        if (!job_.output.empty()) {
            sayWritten(rendered);
            sayOfFormats(rendered);
        }
        writeStats(job_, renderer.device(), rendered, seconds_, label_.look);
        if (!job_.trace.empty()) writeReport(job_.trace, ReportKind::Trace, renderer.traceJson());
        if (!job_.quiet)
            say(Tone::Hint, brightnessHint(picture, job_, scene_->info(), !writesExr(job_)));
        if (!rendered.interrupted) checkWrittenAsAsked(target_, rendered.written);
        if (unsavedBecause_) std::rethrow_exception(unsavedBecause_);
    }

private:
    void say(Tone tone, const std::string& message) const { tell(job_, listener_, tone, message); }

    // A checkpoint that cannot be written does not cost the samples in hand.
    void save(const Renderer& renderer, bool isLast) try {
        checkpoint_.save(renderer);
        unsavedBecause_ = nullptr;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::CannotWrite) throw;
        if (!unsavedBecause_ && !isLast)
            say(Tone::Warning, fmt::format("{}; the render goes on", error.what()));
        unsavedBecause_ = std::current_exception();
    }

    // Says which samples the picture holds, and how to show them, so that it can be merged.
    void label(Image& picture, uint32_t samples) const {
        Label part = checkpoint_.label();
        part.settings.erase(keyOf("first-sample"));
        if (job_.display.background) part.settings[keyOf("background")] = job_.text("background");
        part.look = {{keyOf("exposure"), job_.text("exposure")},
                     {keyOf("tonemap"), job_.text("tonemap")}};
        const uint32_t first = job_.settings.firstSample;
        labelPart(picture, part, {{first, first + samples}});
    }

    void sayWritten(const Rendered& rendered) const {
        const auto paths = static_cast<double>(rendered.stats.paths - resumed_.paths);
        const bool isAside = rendered.written != job_.output;
        say(rendered.interrupted ? Tone::Stopped : Tone::Note,
            fmt::format("wrote {}: {} spp in {:.2f} s, {:.2f} Mpaths/s{}",
                        rendered.written.string(), rendered.stats.samplesPerPixel, seconds_.render,
                        paths == 0 ? 0 : 1e-6 * paths / seconds_.render,
                        isAside ? fmt::format("; {} is as it was", job_.output.string()) : ""));
    }

    void sayOfFormats(const Rendered& rendered) const {
        const AovFiles& aovs = target_.aovs;
        if (job_.settings.aovs.depth && !aovs.pngs.empty())
            say(Tone::Note, fmt::format("a step of the depth's PNG is {} m", aovs.depthScale));
        if (aovs.inExr && job_.batch.aovFormat == AovFormat::Npy)
            say(Tone::Warning, "only a batch writes npy, so the AOVs are in the EXR");
        for (const std::string& loss :
             lossesOf(aovs, job_.output, rendered.pictures.front(), rendered.display))
            say(Tone::Warning, loss);
    }

    const Job& given_;
    const Listener& listener_;
    Job job_;  // with its size and its look
    Checkpoint checkpoint_;
    std::optional<Scene> scene_;
    View view_;
    PictureTarget target_;
    Label label_;  // its look is what was chosen
    Timings seconds_;
    RenderStats resumed_;
    std::exception_ptr unsavedBecause_;
};

}  // namespace
}  // namespace jobs

Rendered runRender(const Job& given, const Listener& listener) {
    const Stopwatch total;
    Job job = given;
    applySceneFile(job);
    api::checkOutputsOfSceneFile(job, job.input);
    checkJob(job);
    jobs::refuseIf(job.input.empty(), "the job names no scene");
    checkOutputs(jobs::outputsOf(job), {{"the scene", job.input},
                                        {"the environment", job.environmentFile},
                                        {"the config file", job.config}});
    if (job.settings.denoise) checkDenoiser();
    api::EarlyRenderer opening(job.device);
    jobs::RenderRun run(job, listener);
    run.plan();

    const Stopwatch building;
    Renderer renderer = std::move(opening).take();
    run.start(renderer, building);
    Rendered rendered = run.sample(renderer);
    run.write(renderer, rendered, total);
    return rendered;
}

}  // namespace raypool
