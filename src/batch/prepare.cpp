#include "batch/prepare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "batch/layout.hpp"
#include "batch/manifest.hpp"
#include "batch/shots.hpp"
#include "core/limits.hpp"

namespace raypool::batch {
namespace {

constexpr uint32_t kDeathsBeforeSkipping = 2;

// A scene's folder as a run finds it.
class Found {
public:
    Found(const Job& job, size_t index)
        : job_(job),
          index_(index),
          folder_(job.output / job.scenes[index].folder),
          files_(listShotFiles(folder_)) {}

    uint32_t countOwnPictures() const {
        return static_cast<uint32_t>(std::ranges::count_if(files_, [&](const std::string& name) {
            const auto shot = static_cast<uint32_t>(std::strtoul(name.c_str(), nullptr, 10));
            return name == pictureName(job_, shot) && ownsShot(job_, index_, shot);
        }));
    }

    Prepared findWork(uint32_t shots) const {
        Prepared work;
        const auto present = [&](const std::string& name) { return files_.contains(name); };
        for (uint32_t shot = 0; shot < shots; ++shot) {
            if (!ownsShot(job_, index_, shot)) continue;
            if (std::ranges::all_of(filesOf(job_, shot), present)) {
                ++work.kept;
            } else {
                work.missing.push_back(shot);
            }
        }
        return work;
    }

    bool isEmpty() const { return files_.empty(); }

    bool hasTransforms() const {
        std::error_code absent;
        return exists(folder_ / kTransformsName, absent);
    }

    void require(bool holds, const char* fault) const {
        if (holds) return;
        throw Error(ErrorCode::InvalidInput, fmt::format("{}; remove {} to render the scene afresh",
                                                         fault, folder_.string()));
    }

private:
    const Job& job_;
    size_t index_;
    std::filesystem::path folder_;
    std::set<std::string> files_;
};

// Reads the scene's bytes but does not load it, so a finished batch is checked quickly.
std::optional<Prepared> findFinished(const Job& job, const SceneEntry& entry, const Found& found,
                                     const SceneRecord& record) {
    if (record.shots > limits::kPicturesPerScene || !found.hasTransforms()) return std::nullopt;
    Prepared work = found.findWork(record.shots);
    if (!work.missing.empty()) return std::nullopt;
    const SceneRecord now = makeRecord(job, entry, record.sideFiles, record.shots);
    if (now.options != record.options || now.source != record.source) return std::nullopt;
    return work;
}

Prepared loadAndPlan(const Job& job, const SceneEntry& entry, const Found& found,
                     const std::optional<SceneRecord>& record) {
    found.require(found.isEmpty() || record,
                  "its folder holds pictures that this batch did not make");
    found.require(!found.hasTransforms() || record || readRecord(job, entry),
                  "its folder holds a transforms.json that this batch did not make");
    Scene scene = Scene::load(entry.file, job.load);
    std::vector<Shot> shots = planShots(job, entry, scene);
    const SceneRecord now =
        makeRecord(job, entry, scene.info().sideFiles, static_cast<uint32_t>(shots.size()));
    if (record) {
        found.require(now.options == record->options, "its pictures were made with other options");
        found.require(now.source == record->source,
                      "the scene has changed since its pictures were made");
    } else {
        writeRecord(job, entry, now);
    }
    Prepared work = found.findWork(now.shots);
    work.scene = std::move(scene);
    work.shots = std::move(shots);
    return work;
}

Prepared prepareOrThrow(const Job& job, size_t index, StatusLog& log) {
    const SceneEntry& entry = job.scenes[index];
    // A shard writes the record before any picture. So listing first, this never sees another
    // shard's pictures with an older record.
    const Found found(job, index);
    const auto record = found.isEmpty() ? std::nullopt : readRecord(job, entry);
    if (auto finished = record ? findFinished(job, entry, found, *record) : std::nullopt) {
        if (log.isSuspect(entry)) log.done(entry);
        return std::move(*finished);
    }
    const uint32_t pictures = found.countOwnPictures();
    if (!job.retryFailed && log.deaths(entry, pictures) >= kDeathsBeforeSkipping) {
        const std::string reason =
            "skipped, since the process died twice on it; --retry-failed tries again";
        log.skipped(entry, reason);
        return {.failure = reason};
    }
    log.started(entry, pictures);
    return loadAndPlan(job, entry, found, record);
}

}  // namespace

Prepared prepareScene(const Job& job, size_t index, StatusLog& log) {
    checkClaim(job);
    std::string failure;
    try {
        return prepareOrThrow(job, index, log);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::CannotWrite) throw;
        failure = error.what();
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    }
    log.failed(job.scenes[index], failure);
    return {.failure = failure};
}

}  // namespace raypool::batch
