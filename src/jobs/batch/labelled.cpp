#include "jobs/batch/labelled.hpp"

#include <fmt/core.h>

#include <set>

#include "core/file_lock.hpp"
#include "core/files.hpp"
#include "image/channels.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/batch/ledger.hpp"
#include "jobs/messages.hpp"

namespace raypool::jobs {

void checkBatchLabels(const Batch& job) {
    checkLabelOptions(job.batch.labels);
    if (!job.batch.labels.any()) return;
    std::set<std::filesystem::path> needed;
    for (const SceneEntry& scene : job.scenes)
        needed.insert({scene.folder / kCocoName, scene.folder / kBopName});
    for (const SceneEntry& scene : job.scenes) {
        for (std::filesystem::path above = scene.folder; !above.empty();
             above = above.parent_path()) {
            refuseIf(needed.contains(above),
                     fmt::format("{}: another scene's labels need the name '{}'",
                                 scene.file.string(), above.string()));
        }
    }
}

Dataset datasetOf(const Batch& job, const SceneEntry& scene) {
    return {.folder = job.output / scene.folder,
            .records = labelRecordsFolder(job, scene),
            .drafts = draftsFolder(job),
            .options = job.batch.labels,
            .format = job.batch.format,
            .isOfBatch = true};
}

void beginLabels(const Batch& job, const SceneEntry& scene) {
    std::error_code absent;
    for (const char* name : {kCocoName, kBopName}) {
        const std::filesystem::path file = job.output / scene.folder / name;
        if (job.batch.labels.any() && exists(file, absent)) throwInTheWay(file);
    }
    remove_all(labelRecordsFolder(job, scene), absent);
}

void publishLabels(const Batch& job, const SceneEntry& scene, const LabelledShot& shot,
                   Image& picture) {
    if (!job.batch.labels.any()) return;
    const Dataset dataset = datasetOf(job, scene);
    makeFolder(dataset.records);
    writeLabelledShot(dataset, shot, picture);
    std::erase_if(picture.channels, [&](const Channel& channel) {
        return (image::aovOf(channel) == "id" && !job.settings.aovs.id) ||
               (image::aovOf(channel) == "depth" && !job.settings.aovs.depth);
    });
}

std::vector<std::string> publishIndex(const Batch& job, const SceneEntry& scene, uint32_t shots) {
    if (!job.batch.labels.any()) return {};
    const Dataset dataset = datasetOf(job, scene);
    // Shards that end together each look after their last record, so one of them sees all.
    const FileLock turn = FileLock::waitFor(sceneLockPath(job, scene), FileLock::Mode::Exclusive);
    if (hasIndex(dataset)) return {};
    std::vector<uint32_t> numbers = listRecords(dataset);
    if (numbers.size() != shots) return {};
    return writeIndex(dataset, numbers);
}

}  // namespace raypool::jobs
