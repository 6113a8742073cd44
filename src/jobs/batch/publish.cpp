#include "jobs/batch/publish.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/settings/table.hpp"
#include "core/digest.hpp"
#include "core/file_lock.hpp"
#include "core/files.hpp"
#include "image/brightness.hpp"
#include "image/npy.hpp"
#include "jobs/aov_files.hpp"
#include "jobs/batch/first_release.hpp"
#include "jobs/batch/labelled.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/ledger.hpp"
#include "jobs/batch/transforms.hpp"
#include "raypool/outputs.hpp"

namespace raypool::jobs {
namespace {

std::filesystem::path draftPath(const Batch& job, const SceneEntry& scene,
                                const std::string& name) {
    return draftsFolder(job) / fmt::format("{}-{}", idOf(scene), name);
}

// For a file that is very likely the batch's own, but cannot be shown to be.
void setAside(const Batch& job, const SceneEntry& scene, const std::string& name) {
    const std::filesystem::path file = job.output / scene.folder / name;
    std::error_code failure;
    if (file_size(file, failure) == 0) return;
    makeFolder(replacedFolder(job));
    rename(file, replacedFolder(job) / fmt::format("{}-{}", digestOfFiles({&file, 1}), name),
           failure);
    if (failure && failure != std::errc::no_such_file_or_directory)  // or another shard was first
        throwCannotWrite(file, std::system_error(failure));
}

void moveInUnlessTaken(const Batch& job, const SceneEntry& scene, const std::string& name) {
    const std::filesystem::path draft = draftPath(job, scene, name);
    const FileState state = judgeContent(job.output / scene.folder / name);
    if (state == FileState::Foreign) throwInTheWay(job.output / scene.folder / name);
    if (state == FileState::Damaged) setAside(job, scene, name);
    if (std::error_code harmless; isWhole(state)) {
        remove(draft, harmless);
    } else {
        Ledger::moveIn(job, scene, draft, name);
    }
}

// Throws if a transforms.json is there that may not be replaced.
void clearTransforms(const Batch& job, const SceneEntry& scene, FileState state,
                     bool isOfFirstRelease) {
    if (state == FileState::Missing || state == FileState::Own) return;
    const std::filesystem::path file = job.output / scene.folder / kTransformsName;
    const bool own =
        state == FileState::Damaged || (state == FileState::Unlisted && isOfFirstRelease &&
                                        isFirstReleasesTransforms(readText(file)));
    if (!own) throwInTheWay(file);
    setAside(job, scene, kTransformsName);
}

std::string transformsOf(const Batch& job, const Prepared& work, const SceneLook& look) {
    const SceneInfo& info = work.scene.value().info();
    if (!work.record.isOfFirstRelease()) return describeTransforms(job, info, work.shots, look);
    std::vector<Shot> shots = work.shots;
    for (Shot& shot : shots) shot.seed.reset();  // the pictures of 0.1 have another
    return describeTransforms(job, info, shots, look);
}

std::string whyBlank(const Image& picture, float exposureStops) {
    using enum image::Brightness::Verdict;
    switch (image::judgeBrightness(picture, exposureStops).verdict) {
        case Empty: return "all transparent";
        case Black: return "nearly all black";
        case White: return "burnt out to white";
        case Fine: break;
    }
    const bool flat =
        std::equal(picture.rgba.begin() + 4, picture.rgba.end(), picture.rgba.begin());
    return flat && picture.rgba.size() > 4 ? "all one colour" : "";
}

}  // namespace

void resetDrafts(const Batch& job) {
    removeDrafts(job);
    makeFolder(draftsFolder(job));
}

void removeDrafts(const Batch& job) {
    std::error_code harmless;
    remove_all(draftsFolder(job), harmless);
}

SceneLook publishScene(const Batch& job, const SceneEntry& scene, const Prepared& work,
                       SceneLook look) {
    const FileLock turn = FileLock::waitFor(sceneLockPath(job, scene), FileLock::Mode::Exclusive);
    const FileState transforms = Ledger(job, scene).stateOf(kTransformsName);
    const bool hasPictures = work.isBegun || !listShotFiles(job.output / scene.folder).empty();
    const auto stored = hasPictures || isWhole(transforms) ? readRecord(job, scene) : std::nullopt;
    const bool goesOn = stored && stored->version == work.record.version &&
                        stored->options == work.record.options &&
                        stored->source == work.record.source;
    requireOfFolder(goesOn || !hasPictures, job, scene, "another batch has begun its pictures");
    if (goesOn && !stored->isOfFirstRelease()) look = stored->look;
    if (goesOn && isWhole(transforms)) return look;

    if (!goesOn) beginLabels(job, scene);
    clearTransforms(job, scene, transforms, stored && stored->isOfFirstRelease());
    if (!goesOn) {
        // In this order, a crash leaves no record beside cameras that are not its own.
        std::error_code absent;
        remove(job.output / scene.folder / kTransformsName, absent);
        remove(ledgerPath(job, scene), absent);
        SceneRecord record = work.record;
        record.look = look;
        writeRecord(job, scene, record);
    }
    makeFolder(job.output / scene.folder);
    const std::filesystem::path draft = draftPath(job, scene, kTransformsName);
    writeFileAtomically(draft, transformsOf(job, work, look));
    Ledger::moveIn(job, scene, draft, kTransformsName);
    return look;
}

ShotFlaws publishShot(const Batch& job, const SceneEntry& scene, uint32_t shot, Image picture,
                      const DisplaySettings& display, double depthScale) {
    const bool onlyForAovs = job.settings.bounces == 0 && !picture.channels.empty();
    AovFiles aovs = aovFilesOf(job);
    aovs.depthScale = depthScale;
    const std::filesystem::path draft = draftPath(job, scene, pictureName(job, shot));
    ShotFlaws flaws{onlyForAovs ? "" : whyBlank(picture, display.exposureStops),
                    lossesOf(aovs, draft, picture, display)};
    for (const image::AovPng& png : aovs.pngs)
        writeFileAtomically(pathOfAovPng(draft, png),
                            image::encodeAovPng(picture, png, depthScale));
    if (job.hasNpyAovs()) {
        for (const std::string_view aov : api::namesOf(job.settings.aovs)) {
            writeFileAtomically(draftPath(job, scene, npyName(shot, aov)),
                                image::encodeNpy(picture, aov));
        }
        picture.channels.clear();
    }
    if (aovs.inExr && !job.hasNpyAovs() && !job.isExr())
        writeImage(siblingExr(draft), picture, display);
    writeImage(draft, picture, display);
    for (const std::string& name : filesOf(job, shot)) moveInUnlessTaken(job, scene, name);
    return flaws;
}

}  // namespace raypool::jobs
