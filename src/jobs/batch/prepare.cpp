#include "jobs/batch/prepare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "jobs/batch/first_release.hpp"
#include "jobs/batch/labelled.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/ledger.hpp"
#include "jobs/batch/manifest.hpp"
#include "jobs/batch/shots.hpp"
#include "jobs/batch/stage.hpp"
#include "jobs/budget.hpp"
#include "raypool/error.hpp"

namespace raypool::jobs {
namespace {

constexpr uint32_t kDeathsBeforeSkipping = 2;
constexpr const char* kSceneChanged = "the scene has changed since its pictures were made";

// A scene's folder as a run finds it.
class Found {
public:
    Found(const Batch& job, size_t index)
        : job_(job),
          index_(index),
          folder_(job.output / job.scenes[index].folder),
          files_(listShotFiles(folder_)),
          ledger_(job, job.scenes[index]) {}

    uint32_t countOwnPictures() const {
        return static_cast<uint32_t>(std::ranges::count_if(files_, [&](const std::string& name) {
            const auto shot = static_cast<uint32_t>(std::strtoul(name.c_str(), nullptr, 10));
            return name == pictureName(job_, shot) && ownsShot(job_, index_, shot);
        }));
    }

    Prepared findWork(const SceneRecord& record) const {
        const Dataset labelled = datasetOf(job_, job_.scenes[index_]);
        Prepared work;
        for (uint32_t shot = 0; shot < record.shots; ++shot) {
            if (!ownsShot(job_, index_, shot)) continue;
            bool whole = true;
            for (const std::string& name : filesOf(job_, shot))
                whole &= isThere(name, record, work);
            if (whole && (!labelled.options.any() || hasLabelledShot(labelled, shot))) {
                ++work.kept;
            } else {
                work.missing.push_back(shot);
            }
        }
        return work;
    }

    bool isEmpty() const { return files_.empty(); }
    bool hasTransforms() const { return isWhole(ledger_.stateOf(kTransformsName)); }

private:
    bool isThere(const std::string& name, const SceneRecord& record, Prepared& work) const {
        const FileState state = files_.contains(name) ? ledger_.stateOf(name) : FileState::Missing;
        if (state == FileState::Foreign) throwInTheWay(folder_ / name);
        const bool isAnothers = state == FileState::Unlisted && !record.isOfFirstRelease();
        if ((state == FileState::Edited || isAnothers) && work.warnings.empty())
            work.warnings.push_back(
                fmt::format("{} was edited or replaced, and stays as it is", name));
        return isWhole(state);
    }

    const Batch& job_;
    size_t index_;
    std::filesystem::path folder_;
    std::set<std::string> files_;
    Ledger ledger_;
};

// Whether the scene now finds a file, such as a texture, that its pictures were made without.
bool hasGainedFiles(const Batch& job, const SceneEntry& entry, const SceneRecord& record) try {
    const Scene scene = Scene::load(entry.file, job.load);
    const std::vector<std::filesystem::path>& files = scene.info().sideFiles;
    if (!record.isOfFirstRelease()) return digestOfSource(entry, files) != record.source;
    // What this release merely reads better is no change of the input.
    return files.size() > record.sideFiles.size() && scene.data().corrections().empty();
} catch (const Error&) {
    if (record.isOfFirstRelease()) return false;  // nor is what it refuses to read
    throw;
}

// Most scenes' bytes are read but not loaded, so a finished batch is checked quickly.
bool isStillTrue(const Batch& job, const SceneEntry& entry, const SceneRecord& record) {
    if (digestOfSource(entry, record.sideFiles) != record.source) return false;
    requireOfFolder(!record.mayLackFiles || !hasGainedFiles(job, entry, record), job, entry,
                    kSceneChanged);
    return true;
}

void plan(const Batch& job, const SceneEntry& entry, const Scene& scene,
          const std::optional<SceneRecord>& stored, Prepared& work) {
    work.shots = planShots(job, entry, scene);
    for (const Shot& shot : work.shots) checkLabelledCamera(job.batch.labels, shot.camera);
    work.record = makeRecord(job, entry, scene.info(), static_cast<uint32_t>(work.shots.size()));
    if (stored) {
        // Release 0.1 may have listed the same files otherwise.
        const bool unchanged = work.record.source == stored->source ||
                               (stored->isOfFirstRelease() &&
                                digestOfSource(entry, stored->sideFiles) == stored->source);
        requireOfFolder(unchanged && work.record.shots == stored->shots, job, entry, kSceneChanged);
        work.record = *stored;
        work.isBegun = true;
    }
    const SceneInfo& info = scene.info();
    work.warnings.insert(work.warnings.end(), info.warnings.begin(), info.warnings.end());
    for (const std::string& part : info.ignored) work.warnings.push_back("ignored: " + part);
    for (const std::string& part : partsOfPosesLackedBy(job, info))
        work.warnings.push_back(fmt::format("ignored: the poses' {}, since it has none", part));
}

void findLook(const Batch& job, const SceneEntry& entry, const Scene& scene, Prepared& work) {
    if (work.isBegun && !work.record.isOfFirstRelease()) return;
    SceneLook& look = work.record.look;
    look = chooseSceneLook(job, scene, work.shots, work.warnings);
    work.needsMetering = job.autoExposure && job.needsDisplay();
    if (!work.isBegun) return;
    requireFirstReleasesPictures(job, entry, scene, work.shots, work.record);
    if (const auto metered =
            work.needsMetering ? firstReleasesExposure(job, entry) : std::nullopt) {
        look.exposureStops = *metered;
        work.needsMetering = false;
    }
}

void forecast(const Batch& job, const Scene& scene, Prepared& work) {
    work.bytes = api::bytesOf(scene) + work.shots.size() * sizeof(Shot);
    if (work.missing.empty()) return;
    const Shot& first = work.shots[work.missing.front()];
    const SceneLook& look = work.record.look;
    work.forecast.emplace(sceneFor(job, scene, first, look.lightScale), work.build,
                          settingsFor(job, first, look), work.missing.size());
    work.paths =
        static_cast<double>(work.missing.size()) *
        static_cast<double>(expectedPaths(job, uint64_t{first.size.first} * first.size.second));
}

Prepared prepareOrThrow(const Batch& job, size_t index, StatusLog& log,
                        const std::function<void()>& onLoad) {
    const SceneEntry& entry = job.scenes[index];
    // A shard writes the record before any picture. So listing first, this never sees another
    // shard's pictures with an older record.
    const Found found(job, index);
    const auto record = found.isEmpty() ? std::nullopt : readRecord(job, entry);
    requireOfFolder(found.isEmpty() || record, job, entry,
                    "its folder holds pictures that this batch did not make");
    Prepared work;
    if (record) {
        requireOfFolder(hasOptionsOf(*record, job) && record->shots <= limits::kPicturesPerScene,
                        job, entry, "its pictures were made with other options");
        work = found.findWork(*record);
        if (work.missing.empty() && found.hasTransforms() && isStillTrue(job, entry, *record)) {
            for (std::string& warning : publishIndex(job, entry, record->shots))
                work.warnings.push_back(std::move(warning));
            if (log.isSuspect(entry)) log.done(entry);
            return work;
        }
    }
    const uint32_t pictures = found.countOwnPictures();
    if (!job.batch.retryFailed && log.deaths(entry, pictures) >= kDeathsBeforeSkipping) {
        const std::string reason =
            "skipped, since the process died twice on it; ‹retry-failed› tries again";
        log.skipped(entry, reason);
        return {.failure = reason};
    }
    log.started(entry, pictures);
    onLoad();
    const Scene& scene = work.scene.emplace(Scene::load(entry.file, job.load));
    plan(job, entry, scene, record, work);
    findLook(job, entry, scene, work);
    work.build = planBuild(job, scene.info(), work.shots);
    work.build.flatten &= !scene.isEdited();  // as in `render`
    work.centres = findCentres(job, scene, work.shots);
    if (!record) work.missing = found.findWork(work.record).missing;
    forecast(job, scene, work);
    return work;
}

}  // namespace

Prepared prepareScene(const Batch& job, size_t index, StatusLog& log,
                      const std::function<void()>& onLoad) {
    checkClaim(job);
    std::string failure;
    try {
        std::vector<std::string> warnings;
        const std::shared_ptr<const Batch> own = planSceneFile(job, job.scenes[index], warnings);
        Prepared work = prepareOrThrow(own ? *own : job, index, log, onLoad);
        work.own = own;
        work.warnings.insert(work.warnings.begin(), warnings.begin(), warnings.end());
        return work;
    } catch (const Error& error) {
        if (error.code() == ErrorCode::CannotWrite) throw;
        failure = error.what();
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    }
    log.failed(job.scenes[index], failure);
    return {.failure = failure};
}

}  // namespace raypool::jobs
