#include "jobs/batch/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "api/scene_file/settings.hpp"
#include "core/digest.hpp"
#include "core/limits.hpp"
#include "jobs/batch/labelled.hpp"
#include "jobs/batch/poses.hpp"
#include "jobs/batch/scene_list.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/camera.hpp"
#include "jobs/choices.hpp"
#include "jobs/messages.hpp"
#include "raypool/run.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::jobs {
namespace {

// A rig's interval stands for the view's single value, and a single value for an interval.
void reconcile(std::optional<Interval>& interval, std::optional<double>& single) {
    if (single && !interval) interval = {*single, *single};
    if (interval) single = interval->lowest;
}

void takePoses(Batch& job) {
    PoseOverrides overrides{
        .fovDegrees = job.view.fov,
        .time = job.rig.frames || job.load.atSeconds,
        .animation = job.load.animation.has_value(),
        .variant = job.rig.allVariants || !job.rig.variants.empty(),
        .normalization = job.isGiven("normalize") || job.load.normalization,
    };
    if (job.settings.width > 0) overrides.size = sizeOf(job);
    job.poses = readPoses(job.rig.poses, overrides, sizeOf(job));
    job.viewCount = static_cast<uint32_t>(job.poses.shots.size());
    if (job.poses.normalization) job.load.normalization = job.poses.normalization;
}

std::vector<SceneEntry> scenesOf(const Job& job) {
    const BatchOptions& batch = job.batch;
    std::vector<std::filesystem::path> files;
    if (!batch.list.empty()) files = readSceneList(batch.list);
    files.insert(files.end(), batch.scenes.begin(), batch.scenes.end());
    if (!job.input.empty()) files.push_back(job.input);
    refuseIf(files.empty(), batch.list.empty() ? "‹input› or ‹list› is required"
                                               : batch.list.string() + " names no scene");
    return assignFolders(files, batch.root);
}

std::string placesOf(const std::vector<Shot>& shots) {
    std::string text;
    for (const Shot& shot : shots)
        text += fmt::format("{}{}", cameraSummary(shot.camera), shot.size);
    return text;
}

// All that the poses say besides the places and lenses that release 0.1 read.
std::string detailsOf(const Poses& poses) {
    std::string text;
    const auto add = [&](const char* name, const std::optional<std::string>& value) {
        if (value) text += fmt::format("{}={:?}\n", name, *value);
    };
    add("animation", poses.animation);
    if (const auto& fit = poses.normalization)
        text += fmt::format("fit=({}, {})\n", fit->scale, fit->offset);
    for (const Shot& shot : poses.shots) {
        add("name", shot.sourceName);
        text += fmt::format("near={}\n", shot.camera.nearPlane);
        if (shot.seconds) text += fmt::format("time={}\n", *shot.seconds);
        add("variant", shot.variant);
        text += ';';
    }
    return text;
}

void describe(Batch& job) {
    Job plain = job;
    plain.settings.transparent = settingsOf(job).transparent;
    plain.budget.samples = samplesOf(job.budget, job.settings);
    Description& then = job.firstReleasesDescription = describeSettings(plain, JobKind::Batch);
    Description& now = job.description = then;

    if (const Poses& poses = job.poses; !poses.shots.empty()) {
        const auto summary = [&](const std::string& text) {
            return fmt::format("{} views ({})", poses.shots.size(), digestOf(text));
        };
        then[keyOf("poses")] = summary(placesOf(poses.asFirstRead));
        now[keyOf("poses")] = summary(placesOf(poses.shots) + detailsOf(poses));
    }
    // Release 0.1 chose nothing.
    const bool hasEnvironment = job.isGiven("env");
    for (const std::string_view name : kChosenSettings) {
        const bool isOpen = name != "env" && (name != "env-strength" || !hasEnvironment);
        if (isOpen && !job.isGiven(name)) now[keyOf(name)] = "chosen for each scene";
    }
    if (job.viewVersion == 1 && !hasEnvironment) now[keyOf("env")] = "as in release 0.1";
}

bool isOfWholeBatch(const Setting& row) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"root", "shard", "retry-failed", "quiet", "device", "format", "aov", "aov-format",
         "depth-scale", "labels", "category"});
    return api::isInputOrOutput(row) || std::ranges::count(kNames, row.name) > 0;
}

}  // namespace

Batch planRig(const Job& given) {
    checkJob(given);
    Batch job{given};
    CameraRig& rig = job.rig;
    reconcile(rig.elevation, job.view.elevation);
    reconcile(rig.distance, job.view.distance);
    if (const auto variant = std::exchange(job.load.variant, std::nullopt))
        rig.variants.push_back(*variant);
    job.viewCount = rig.turntable.value_or(rig.sphere.value_or(1));
    if (!rig.poses.empty()) takePoses(job);
    if (rig.frames) {
        const auto [first, last] = *rig.frames;
        job.times.resize(static_cast<size_t>(last - first) + 1);
        for (size_t i = 0; i < job.times.size(); ++i)
            job.times[i] = (first + static_cast<double>(i)) / rig.fps;
    }
    refuseIf(expectedShots(job) > limits::kPicturesPerScene,
             fmt::format("that is {} pictures a scene, and the limit is {}", expectedShots(job),
                         limits::kPicturesPerScene));
    return job;
}

Batch planBatch(const Job& given) {
    Job asked = given;
    applySceneFile(asked, JobKind::Batch);
    Batch job = planRig(asked);
    job.sceneList = std::make_shared<const std::vector<SceneEntry>>(scenesOf(job));
    job.scenes = *job.sceneList;
    api::checkOutputsOfSceneFile(job, job.scenes.front().file);
    checkBatchLabels(job);
    readEnvironment(job);
    describe(job);
    asked.batch.scenes.clear();
    asked.batch.list.clear();
    asked.settings.environment = job.settings.environment;
    job.asked = std::make_shared<const Job>(std::move(asked));
    return job;
}

std::shared_ptr<const Batch> planSceneFile(const Batch& job, const SceneEntry& scene,
                                           std::vector<std::string>& warnings) {
    if (!isSceneFile(scene.file) || !job.load.takesFileOptions) return nullptr;
    Job own = *job.asked;
    Job withAll = own;
    for (const api::FileSettings& file : api::readChainOfSettings(scene.file)) {
        api::applySceneFileSettings(own, file, JobKind::Batch, isOfWholeBatch);
        api::applySceneFileSettings(withAll, file, JobKind::Batch, api::isInputOrOutput);
    }
    for (const Setting* row : settingsFor(JobKind::Batch)) {
        if (row->write(own) == row->write(withAll)) continue;
        warnings.push_back(
            fmt::format("ignored: its ‹{}›, which is one for all scenes of a batch", row->name));
    }
    own.load.takesFileOptions = false;
    Batch planned = planRig(own);
    planned.sceneList = job.sceneList;
    planned.scenes = job.scenes;
    readEnvironment(planned);
    describe(planned);
    return std::make_shared<const Batch>(std::move(planned));
}

}  // namespace raypool::jobs
