#include "jobs/batch/layout.hpp"

#include <fmt/core.h>

#include "api/settings/table.hpp"
#include "core/digest.hpp"
#include "jobs/aov_files.hpp"

namespace raypool::jobs {
namespace {

constexpr const char* kManifestName = "manifest.json";
constexpr const char* kHiddenName = ".batch";

bool splitsShots(const Batch& job) {
    return job.scenes.size() < job.batch.shard.count;
}

}  // namespace

std::filesystem::path manifestPath(const Batch& job) {
    return job.output / kManifestName;
}

std::filesystem::path statusPath(const Batch& job) {
    return job.output /
           fmt::format("status-{}-of-{}.jsonl", job.batch.shard.index, job.batch.shard.count);
}

std::filesystem::path recordsFolder(const Batch& job) {
    return job.output / kHiddenName / "scenes";
}

std::filesystem::path recordPath(const Batch& job, const SceneEntry& scene) {
    return recordsFolder(job) / (idOf(scene) + ".json");
}

std::filesystem::path ledgerPath(const Batch& job, const SceneEntry& scene) {
    return recordsFolder(job) / (idOf(scene) + ".files.jsonl");
}

std::filesystem::path labelRecordsFolder(const Batch& job, const SceneEntry& scene) {
    return recordsFolder(job) / (idOf(scene) + ".labels");
}

std::filesystem::path replacedFolder(const Batch& job) {
    return job.output / kHiddenName / "replaced";
}

std::filesystem::path claimLockPath(const Batch& job) {
    return job.output / kHiddenName / "claim.lock";
}

std::filesystem::path runningLockPath(const Batch& job) {
    return job.output / kHiddenName / "running.lock";
}

std::filesystem::path sceneLockPath(const Batch& job, const SceneEntry& scene) {
    return recordsFolder(job) / (idOf(scene) + ".lock");
}

std::filesystem::path draftsFolder(const Batch& job) {
    return job.output / kHiddenName /
           fmt::format("drafts-{}-of-{}", job.batch.shard.index, job.batch.shard.count);
}

bool isBookkeeping(const std::filesystem::path& name) {
    return name == kManifestName || name == kHiddenName || name.extension() == ".jsonl";
}

std::string idOf(const SceneEntry& scene) {
    return digestOf(scene.folder.native());
}

std::string_view extensionOf(PictureFormat format) {
    return std::array{"png", "exr", "jpg", "webp"}.at(static_cast<size_t>(format));
}

std::string pictureName(const Batch& job, uint32_t shot) {
    return fmt::format("{:04}.{}", shot, extensionOf(job.batch.format));
}

std::string npyName(uint32_t shot, std::string_view aov) {
    return fmt::format("{:04}.{}.npy", shot, aov);
}

std::vector<std::string> filesOf(const Batch& job, uint32_t shot) {
    std::vector<std::string> names;
    const std::vector<std::string_view> aovs = api::namesOf(job.settings.aovs);
    if (job.hasNpyAovs()) {
        for (const std::string_view aov : aovs) names.push_back(npyName(shot, aov));
    } else {
        for (const auto& path : pathsOf(aovFilesOf(job), pictureName(job, shot)))
            names.push_back(path);
    }
    names.push_back(pictureName(job, shot));
    return names;
}

std::set<std::string> listShotFiles(const std::filesystem::path& folder) {
    std::set<std::string> names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        const std::string name = entry.path().filename();
        const size_t digits = name.find_first_not_of("0123456789");
        const bool known = name.ends_with(".png") || name.ends_with(".jpg") ||
                           name.ends_with(".webp") || name.ends_with(".exr") ||
                           name.ends_with(".npy");
        if (known && digits >= 4 && name[digits] == '.') names.insert(name);
    }
    return names;
}

bool ownsScene(const Batch& job, size_t scene) {
    return splitsShots(job) || scene % job.batch.shard.count == job.batch.shard.index;
}

bool ownsShot(const Batch& job, size_t scene, uint32_t shot) {
    return !splitsShots(job) ||
           (shot * job.scenes.size() + scene) % job.batch.shard.count == job.batch.shard.index;
}

}  // namespace raypool::jobs
