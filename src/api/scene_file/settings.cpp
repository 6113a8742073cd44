// Gives a file's settings to a job.
#include "api/scene_file/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "api/scene_data.hpp"
#include "api/scene_file/document.hpp"
#include "api/settings/table.hpp"
#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "raypool/scene_file.hpp"

namespace raypool {
namespace api {
namespace {

[[noreturn]] void refuseSetting(const FileSetting& setting, std::string_view fault) {
    throw Error(ErrorCode::InvalidArgument, fmt::format("{}: {}", setting.place, fault));
}

// Whether the job has that setting already, or another way to the same end.
bool isOverruled(const Job& job, const Setting& row) {
    return job.isGiven(row.name) || std::ranges::any_of(allSettings(), [&](const Setting& other) {
               return !row.way.empty() && !other.way.empty() && other.way != row.way &&
                      job.isGiven(other.name);
           });
}

// These exclude each other, so one that is typed takes the place of the other in a scene file.
bool hasRival(const Job& job, const Setting& row) {
    constexpr auto kRivals =
        std::to_array<std::array<std::string_view, 2>>({{"at", "frames"},
                                                        {"variant", "all-variants"},
                                                        {"turntable", "sphere"},
                                                        {"background", "transparent"}});
    return std::ranges::any_of(kRivals, [&](const auto& pair) {
        const std::string_view other = pair[0] == row.name ? pair[1] : pair[0];
        return std::ranges::count(pair, row.name) > 0 && job.isGiven(other) &&
               job.text(other) != "false";
    });
}

// Settings of one rank. Those that the job had before them win.
class SettingsLayer {
public:
    SettingsLayer(Job& job, const FileSettings& file) : job_(job), before_(job), file_(file) {}

    const Job& before() const { return before_; }

    void apply(const FileSetting& setting, const Setting& row) {
        if (row.name == "config") refuseSetting(setting, "one config cannot load another");
        if (row.isTypedOnly)
            refuseSetting(setting,
                          fmt::format("no file can set this; give ‹{}› yourself", row.name));
        if (!seen_.insert(&row).second) refuseSetting(setting, "this option is set twice");
        if (isOverruled(before_, row)) return;
        for (const std::string& text : file_.textsOf(setting, row))
            applySetting(job_, row, text, setting.place);
    }

private:
    Job& job_;
    const Job before_;
    const FileSettings& file_;
    std::set<const Setting*> seen_;
};

// For a setting that this command leaves to another.
void checkForOtherCommand(const FileSettings& file, const FileSetting& setting) {
    const auto named = std::ranges::find(kCommandNames, setting.command);
    const Setting* row = named == kCommandNames.end()
                             ? settingOfAnyCommand(setting.name)
                             : settingOf(JobKind(named - kCommandNames.begin()), setting.name);
    if (row == nullptr)
        refuseSetting(setting, fmt::format("unknown key; {} has no such setting", setting.command));
    Job unused;
    SettingsLayer(unused, file).apply(setting, *row);
}

bool isWithinFolder(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code unknown;
    const std::filesystem::path below = relative(absolute(file), folder, unknown);
    return !unknown && !below.empty() && *below.begin() != "..";
}

}  // namespace

const Setting* settingOfAnyCommand(const std::string& name) {
    const auto found = std::ranges::find(allSettings(), name, &Setting::name);
    return found != allSettings().end() ? &*found : nullptr;
}

std::vector<std::string> FileSettings::textsOf(const FileSetting& setting,
                                               const Setting& row) const {
    std::vector<std::string> texts = setting.texts;
    if (!row.repeats) texts = {fmt::to_string(fmt::join(setting.texts, ","))};
    for (std::string& text : texts) {
        if (!text.empty() && row.namesFile && row.namesFile(text))
            text = pathAsMeant(path.parent_path(), text).string();
    }
    return texts;
}

void applyConfigSettings(Job& job, const FileSettings& file, JobKind kind) {
    const std::string_view command = kCommandNames.at(static_cast<size_t>(kind));
    SettingsLayer layer(job, file);
    for (const FileSetting& setting : file.all) {
        const Setting* row = settingOf(kind, setting.name);
        if (row == nullptr || (!setting.command.empty() && setting.command != command))
            refuseSetting(setting, fmt::format("unknown key; {} has no such setting", command));
        layer.apply(setting, *row);
    }
}

void applySceneFileSettings(Job& job, const FileSettings& file, JobKind kind, SettingFilter skips) {
    const std::string_view own = kCommandNames.at(static_cast<size_t>(kind));
    std::vector<std::string_view> ranks{own, ""};
    if (kind != JobKind::Render) ranks.emplace_back("render");
    std::set<const FileSetting*> taken;
    for (const std::string_view command : ranks) {
        SettingsLayer layer(job, file);
        for (const FileSetting& setting : file.all) {
            // `info` tells of the scene that would be rendered.
            const Setting* row =
                settingOf(kind == JobKind::Info ? JobKind::Render : kind, setting.name);
            // What names a picture is no batch's folder.
            const bool isPicture =
                kind == JobKind::Batch && setting.name == "output" && command != own;
            if (setting.command != command || row == nullptr || isPicture || skips(*row)) continue;
            if (hasRival(layer.before(), *row)) continue;
            layer.apply(setting, *row);
            taken.insert(&setting);
        }
    }
    for (const FileSetting& setting : file.all) {
        if (!taken.contains(&setting)) checkForOtherCommand(file, setting);
    }
}

bool isInput(const Setting& row) {
    return row.name == "input" || row.name == "list";
}

bool isInputOrOutput(const Setting& row) {
    return isInput(row) || row.name == "output" || row.name == "stats" || row.name == "trace" ||
           row.name == "checkpoint";
}

void checkOutputsOfSceneFile(const Job& job, const std::filesystem::path& sceneFile) {
    if (!isSceneFile(sceneFile)) return;
    for (const char* name : {"output", "stats", "trace"}) {
        const auto given = job.given.find(name);
        if (given == job.given.end() || given->second.empty()) continue;
        if (job.config != sceneFile && given->second.starts_with(job.config.string() + ":"))
            continue;
        const std::filesystem::path path = job.text(name);
        std::error_code missing;
        if (!is_regular_file(path, missing) ||
            isWithinFolder(path, absolute(sceneFile).parent_path()))
            continue;
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("{}: a scene file replaces nothing outside its own folder; name "
                                "'{}' with ‹{}› to replace it",
                                given->second, path.string(), name));
    }
}

}  // namespace api

bool isSceneFile(const std::filesystem::path& path) {
    return lowerCase(path.extension().string()) == ".toml";
}

void applySceneFile(Job& job, JobKind kind) {
    const BatchOptions& batch = job.batch;
    const bool isOne = batch.list.empty() && batch.scenes.size() == (job.input.empty() ? 1 : 0);
    const std::filesystem::path path = isOne && job.input.empty() ? batch.scenes[0] : job.input;
    if (!job.load.takesFileOptions || !isSceneFile(path) || (kind == JobKind::Batch && !isOne))
        return;
    Job given = job;
    for (const api::FileSettings& file : api::readChainOfSettings(path)) {
        api::applySceneFileSettings(given, file, kind,
                                    file.path == path ? api::isInput : api::isInputOrOutput);
    }
    given.load.takesFileOptions = false;
    job = std::move(given);
}

void applySceneSettings(Job& job, const Scene& scene, JobKind kind) {
    const auto& provenance = scene.data().contents->provenance;
    if (!provenance) return;
    for (const api::FileSettings& file : provenance->settings)
        api::applySceneFileSettings(job, file, kind, api::isInputOrOutput);
}

}  // namespace raypool
