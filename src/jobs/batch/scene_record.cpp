#include "jobs/batch/scene_record.hpp"

#include "api/scene_file/settings.hpp"
#include "core/digest.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"

namespace raypool::jobs {

const Description& descriptionFor(const Batch& job, int version) {
    return version == 1 ? job.firstReleasesDescription : job.description;
}

std::string digestOfSource(const SceneEntry& scene,
                           const std::vector<std::filesystem::path>& sideFiles) {
    std::vector files{scene.file};
    files.insert(files.end(), sideFiles.begin(), sideFiles.end());
    return api::digestOfScene(files);
}

SceneRecord makeRecord(const Batch& job, const SceneEntry& scene, const SceneInfo& info,
                       uint32_t shots) {
    return {.version = kBatchVersion,
            .options = digestOf(toText(job.description)),
            .source = digestOfSource(scene, info.sideFiles),
            .sideFiles = info.sideFiles,
            .shots = shots,
            .mayLackFiles = !info.warnings.empty()};
}

bool hasOptionsOf(const SceneRecord& record, const Batch& job) {
    return record.options == digestOf(toText(descriptionFor(job, record.version)));
}

// Side files are stored relative to the scene, so that the models may move.
std::optional<SceneRecord> readRecord(const Batch& job, const SceneEntry& scene) {
    return readStored(recordPath(job, scene), [&](const Json& json) {
        SceneRecord record{
            json.at("version"), json.at("options"), json.at("source"), {}, json.at("pictures")};
        for (const Json& name : json.at("side_files")) {
            record.sideFiles.push_back(scene.file.parent_path() / name.get<std::string>());
        }
        if (record.isOfFirstRelease()) return record;
        record.mayLackFiles = json.at("may_lack_files");
        record.look = lookFromJson(json.at("look"));
        return record;
    });
}

void writeRecord(const Batch& job, const SceneEntry& scene, const SceneRecord& record) {
    Json names = Json::array();
    for (const std::filesystem::path& file : record.sideFiles) {
        names.push_back(
            absolute(file).lexically_proximate(absolute(scene.file).parent_path()).string());
    }
    writeFileAtomically(recordPath(job, scene), jsonText({
                                                    {"version", kBatchVersion},
                                                    {"scene", scene.folder.string()},
                                                    {"options", record.options},
                                                    {"source", record.source},
                                                    {"side_files", names},
                                                    {"may_lack_files", record.mayLackFiles},
                                                    {"pictures", record.shots},
                                                    {"look", toJson(record.look)},
                                                }));
}

void requireOfFolder(bool holds, const Batch& job, const SceneEntry& scene,
                     std::string_view fault) {
    if (holds) return;
    throw Error(ErrorCode::InvalidInput, fmt::format("{}; remove {} to render the scene afresh",
                                                     fault, (job.output / scene.folder).string()));
}

}  // namespace raypool::jobs
