#include "batch/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "batch/json.hpp"
#include "batch/layout.hpp"
#include "core/digest.hpp"
#include "core/files.hpp"

namespace raypool::batch {
namespace {

// Gives `read` the file's JSON, if there is a file.
template <typename Read>
auto readStored(const std::filesystem::path& path, Read read)
    -> std::optional<decltype(read(Json()))> try {
    if (std::error_code unknown; !exists(path, unknown) && !unknown) return std::nullopt;
    const Json json = Json::parse(readText(path));
    if (json.at("version") != kFormatVersion) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: it is from another version of raypool", path.string()));
    }
    return read(json);
} catch (const Json::exception& cause) {
    throw Error(ErrorCode::InvalidInput, fmt::format("{}: it is damaged, or not raypool's ({})",
                                                     path.string(), cause.what()));
}

std::optional<Description> readManifest(const Job& job) {
    return readStored(manifestPath(job),
                      [](const Json& json) { return json.at("options").get<Description>(); });
}

std::filesystem::path recordPath(const Job& job, const SceneEntry& scene) {
    return recordsFolder(job) / (idOf(scene) + ".json");
}

bool holdsPictures(const Job& job) {
    return std::ranges::any_of(
        std::filesystem::directory_iterator(recordsFolder(job)), [&](const auto& entry) {
            if (entry.path().extension() != ".json") return false;
            const auto folder = readStored(
                entry.path(), [](const Json& json) { return json.at("scene").get<std::string>(); });
            return folder && !listShotFiles(job.output / *folder).empty();
        });
}

[[noreturn]] void throwOtherOptions(const Job& job, const std::string& change) {
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("{} holds a batch with other options: {}; use those, or another folder",
                            job.output.string(), change));
}

}  // namespace

void claimOutput(const Job& job) {
    const std::optional<Description> earlier = readManifest(job);
    makeFolder(recordsFolder(job));
    if (earlier) {
        const std::optional<std::string> change = findChange(*earlier, job.description);
        if (!change) return;
        if (holdsPictures(job)) throwOtherOptions(job, *change);
    }
    writeFileAtomically(manifestPath(job),
                        jsonText({{"version", kFormatVersion}, {"options", job.description}}));
}

void checkClaim(const Job& job) {
    const auto change = findChange(readManifest(job).value_or(job.description), job.description);
    if (change) throwOtherOptions(job, *change);
}

SceneRecord makeRecord(const Job& job, const SceneEntry& scene,
                       std::vector<std::filesystem::path> sideFiles, uint32_t shots) {
    std::vector files{scene.file};
    files.insert(files.end(), sideFiles.begin(), sideFiles.end());
    return {digestOf(toText(job.description)), digestOfFiles(files), std::move(sideFiles), shots};
}

// Side files are stored relative to the scene, so that the models may move.
std::optional<SceneRecord> readRecord(const Job& job, const SceneEntry& scene) {
    return readStored(recordPath(job, scene), [&](const Json& json) {
        SceneRecord record{json.at("options"), json.at("source"), {}, json.at("pictures")};
        for (const Json& name : json.at("side_files")) {
            record.sideFiles.push_back(scene.file.parent_path() / name.get<std::string>());
        }
        return record;
    });
}

void writeRecord(const Job& job, const SceneEntry& scene, const SceneRecord& record) {
    Json names = Json::array();
    for (const std::filesystem::path& file : record.sideFiles) {
        names.push_back(
            absolute(file).lexically_proximate(absolute(scene.file).parent_path()).string());
    }
    writeFileAtomically(recordPath(job, scene), jsonText({
                                                    {"version", kFormatVersion},
                                                    {"scene", scene.folder.string()},
                                                    {"options", record.options},
                                                    {"source", record.source},
                                                    {"side_files", names},
                                                    {"pictures", record.shots},
                                                }));
}

}  // namespace raypool::batch
