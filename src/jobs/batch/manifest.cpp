#include "jobs/batch/manifest.hpp"

#include <algorithm>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/scene_record.hpp"
#include "jobs/batch/status_log.hpp"
#include "jobs/stats.hpp"
#include "raypool/outputs.hpp"

namespace raypool::jobs {
namespace {

struct Manifest {
    int version = kBatchVersion;
    Description options;
};

std::string textOf(const Manifest& manifest) {
    Json json{{"version", manifest.version}, {"options", manifest.options}};
    if (manifest.version > 1) json["digest"] = digestOf(toText(manifest.options));
    return jsonText(json);
}

std::optional<Manifest> readManifest(const Batch& job) {
    return readStored(manifestPath(job), [](const Json& json) {
        return Manifest{json.at("version"), json.at("options").get<Description>()};
    });
}

std::optional<std::string> changeSince(const Manifest& manifest, const Batch& job) {
    return findChange(manifest.options, descriptionFor(job, manifest.version));
}

// It looks at the folders themselves, since a copy may lack the hidden records.
bool holdsPictures(const Batch& job) {
    namespace fs = std::filesystem;
    const fs::recursive_directory_iterator below(job.output,
                                                 fs::directory_options::skip_permission_denied);
    return std::ranges::any_of(below, [](const fs::directory_entry& entry) {
        std::error_code unknown;
        return entry.is_directory(unknown) && !listShotFiles(entry).empty();
    });
}

bool holdsScenesOfOtherOptions(const Batch& job) {
    if (std::error_code absent; !exists(recordsFolder(job), absent)) return false;
    return std::ranges::any_of(job.scenes, [&](const SceneEntry& scene) {
        if (listShotFiles(job.output / scene.folder).empty()) return false;
        const std::optional<SceneRecord> record = readRecord(job, scene);
        return record && !hasOptionsOf(*record, job);
    });
}

[[noreturn]] void throwOtherOptions(const Batch& job, const std::string& change) {
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("{} holds a batch with other options: {}; use those, or another folder",
                            job.output.string(), change));
}

// Nothing if the manifest suits the job. Else how it differs, provided that it may be replaced.
std::optional<std::string> reasonToWrite(const Batch& job) {
    const std::optional<Manifest> earlier = readManifest(job);
    if (!earlier) {
        const char* reason = "its manifest.json is gone";
        if (holdsScenesOfOtherOptions(job)) throwOtherOptions(job, reason);
        return reason;
    }
    std::optional<std::string> change = changeSince(*earlier, job);
    if (change && (readText(manifestPath(job)) != textOf(*earlier) || holdsPictures(job)))
        throwOtherOptions(job, *change);
    return change;
}

// Whole pictures are never replaced, so they need no check.
void checkInputsAreKept(const Batch& job) {
    for (const std::filesystem::path& input :
         {job.rig.poses, job.batch.list, job.config, job.environmentFile}) {
        std::error_code unknown;
        const auto require = [&](const std::filesystem::path& output) {
            if (!equivalent(input, output, unknown)) return;
            throw Error(ErrorCode::CannotWrite,
                        fmt::format("the batch would overwrite its input '{}'; use another folder",
                                    input.string()));
        };
        require(manifestPath(job));
        require(statusPath(job));
        if (canonical(input, unknown).filename() != kTransformsName) continue;
        for (const SceneEntry& scene : job.scenes)
            require(job.output / scene.folder / kTransformsName);
    }
}

}  // namespace

void makeOutputFolder(const Batch& job) {
    if (job.stats.empty()) return makeFolder(job.output);
    // The statistics may be meant for the folder itself.
    if (std::error_code absent; !exists(job.stats, absent)) makeFolder(job.output);
    std::vector<FileRole> taken{{"the environment", job.environmentFile},
                                {"the config file", job.config},
                                {"the list", job.batch.list},
                                {"the poses", job.rig.poses},
                                {"the manifest", manifestPath(job)},
                                {"the status file", statusPath(job)}};
    for (const SceneEntry& scene : job.scenes) taken.push_back({"a scene", scene.file});
    checkOutputs({{"‹stats›", job.stats}}, taken);
    checkReports(job);
    makeFolder(job.output);
}

FileLock claimOutput(const Batch& job) try {
    checkInputsAreKept(job);
    checkIsStatusFile(statusPath(job));
    reasonToWrite(job);  // so that a refusal leaves not even a lock behind
    makeFolder(recordsFolder(job));
    const FileLock turn = FileLock::waitFor(claimLockPath(job), FileLock::Mode::Exclusive);
    if (const std::optional<std::string> change = reasonToWrite(job)) {
        const auto alone = FileLock::tryTake(runningLockPath(job), FileLock::Mode::Exclusive);
        if (!alone) throwOtherOptions(job, "it is still running, and " + *change);
        writeFileAtomically(manifestPath(job), textOf({.options = job.description}));
    }
    return FileLock::waitFor(runningLockPath(job), FileLock::Mode::Shared);
} catch (const std::filesystem::filesystem_error& cause) {
    throwCannotWrite(job.output, cause);
}

void releaseOutput(const Batch& job, FileLock claim) {
    { const FileLock released = std::move(claim); }
    FileLock::tryTake(runningLockPath(job), FileLock::Mode::Exclusive);
}

void checkClaim(const Batch& job) {
    const std::optional<Manifest> manifest = readManifest(job);
    if (const auto change = manifest ? changeSince(*manifest, job) : std::nullopt)
        throwOtherOptions(job, *change);
}

}  // namespace raypool::jobs
