// Saving a scene file, or a view, which is one with only settings.
#include <algorithm>
#include <map>

#include "api/checks.hpp"
#include "api/scene/options.hpp"
#include "api/scene/shaping.hpp"
#include "api/scene_data.hpp"
#include "api/scene_file/document.hpp"
#include "api/scene_file/values.hpp"
#include "api/settings/table.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "raypool/scene_file.hpp"

namespace raypool {
namespace api {
namespace {

namespace fs = std::filesystem;

void requireToSave(bool holds, const fs::path& path, std::string_view fault) {
    if (!holds) throw Error(ErrorCode::CannotWrite, fmt::format("{}: {}", path.string(), fault));
}

bool isOneFile(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

std::string linesOfSettings(const fs::path& path, Job job, bool withDefaults) {
    requireToSave(!job.settings.environment || !job.environmentFile.empty() ||
                      !findSetting("env").namesFile(job.text("env")),
                  path, "a scene file cannot hold an environment that is in no file");
    if (job.output.empty()) job.output = fs::path(path).replace_extension(".png");
    // Once its light is settled, a view of release 0.1 is like any other.
    if (withDefaults || job.isGiven("env")) job.viewVersion = kViewVersion;
    std::string lines;
    for (const Setting* row : settingsFor(JobKind::Render)) {
        const bool isOff = row->type == SettingType::Flag && job.text(row->name) == "false";
        const bool isWanted = row->isSaved && (withDefaults || job.isGiven(row->name));
        if ((isWanted && !isOff) || row->name == kViewVersionKey)
            lines += lineOfSetting(*row, row->write(job), path);
    }
    return lines;
}

// What the scene's own file said that no job of `render` saves: at the top, and in other commands'
// tables. The names of outputs stay only with that very file.
std::string linesOfKeptSettings(const fs::path& path, const FileSettings& file, Job& job) {
    std::map<std::string, std::string> byCommand;
    for (const FileSetting& setting : file.all) {
        const bool isAtTop = setting.command.empty() || setting.command == "render";
        const auto kind =
            isAtTop ? 0 : std::ranges::find(kCommandNames, setting.command) - kCommandNames.begin();
        const Setting& row = findSetting(setting.name, JobKind(kind));
        const std::vector<std::string> texts = file.textsOf(setting, row);
        if (isInput(row) || (isInputOrOutput(row) && !isOneFile(path, file.path))) continue;
        if (isAtTop && row.name == "output" && job.output.empty()) job.output = texts.at(0);
        const bool isOfJob =
            isAtTop && row.isSaved && settingOf(JobKind::Render, row.name) != nullptr;
        if (!isOfJob) byCommand[setting.command] += lineOfSetting(row, texts, path);
    }
    std::string lines;
    for (const auto& [command, own] : byCommand)
        lines += command.empty() ? own : fmt::format("\n[{}]\n{}", command, own);
    return lines;
}

// The options that give this scene again, with the document.
void takeOptionsOfScene(const fs::path& path, const Contents& contents, Job& job) {
    LoadOptions& options = job.load = contents.options;
    const LoadOptions ofFile =
        contents.file() != nullptr ? contents.file()->options : LoadOptions{};
    requireToSave(ofFile.spinDegrees == 0 && !ofFile.normalization, path,
                  "a scene file cannot hold a model's spin or given normalization");
    job.input = contents.file() != nullptr ? contents.file()->source->wholePath : "";
    options.normalize = ofFile.normalize;
    options.sceneIndex = ofFile.sceneIndex;
    options.modelUp = ofFile.modelUp;
    options.units = ofFile.units;
    options.pointSize = ofFile.pointSize;
    // The model that had it may have been removed.
    if (options.variant && !someModelHas(contents, hasVariant, *options.variant))
        options.variant.reset();
    if (options.animation && !someModelHas(contents, hasAnimation, *options.animation)) {
        options.animation.reset();
        options.atSeconds.reset();
    }
}

void takeCamera(const Camera& camera, const Contents& contents, Document& document, Job& job) {
    checkCamera(camera);
    scene::World beforeFit{.cameras = {camera}};
    if (const auto& fit = contents.fit) scene::applyFit(beforeFit, fit->inverse());
    // It moves the first of its own kind. One of another kind holds what no view of it would show.
    const auto same = std::ranges::find_if(document.cameras, [&](const Camera& other) {
        return other.orthographicHeight.has_value() == camera.orthographicHeight.has_value() &&
               other.intrinsics == camera.intrinsics && other.distortion == camera.distortion &&
               other.name == camera.name;
    });
    if (same != document.cameras.end()) document.cameras.erase(same);
    document.cameras.insert(document.cameras.begin(), beforeFit.cameras.front());
    job.view = {};
    if (camera.intrinsics && job.settings.width == 0) {
        job.settings.width = camera.intrinsics->width;
        job.settings.height = camera.intrinsics->height;
    }
}

// The scene file could name only the later.
void requireOneVersionOfEachModel(const fs::path& path, const Contents& contents) {
    std::map<fs::path, fs::file_time_type> versions;
    for (const scene::Shared<Group>& group : contents.groups) {
        const Source& source = *group->asAdded->source;
        const auto first = versions.try_emplace(source.wholePath, source.writtenAt).first;
        requireToSave(first->second == source.writtenAt, path,
                      fmt::format("{} was written anew between two loads; keep each version in a "
                                  "file of its own",
                                  source.path));
    }
}

void writeText(const fs::path& path, const std::string& text, bool replace) {
    if (replace) return writeFileAtomically(path, text);
    writeNewFile(path, std::vector<uint8_t>(text.begin(), text.end()));
}

}  // namespace
}  // namespace api

void saveScene(const std::filesystem::path& path, const Scene& scene, const Job& job,
               const SaveOptions& options) {
    const api::Contents& contents = *scene.data().contents;
    api::requireToSave(isSceneFile(path) && isSceneFile(destinationOf(path)), path,
                       "the name of a scene file must end in .toml");
    api::requireToSave(options.replace || !wouldReplaceData(path), path, "the file exists");
    checkWritable(path);
    api::requireOneVersionOfEachModel(path, contents);
    Job saved = job;
    api::takeOptionsOfScene(path, contents, saved);
    api::Document document = api::documentOf(contents);
    if (options.camera) api::takeCamera(*options.camera, contents, document, saved);
    std::string kept;
    if (contents.provenance && !contents.provenance->settings.empty())
        kept = api::linesOfKeptSettings(path, contents.provenance->settings.front(), saved);

    // Without that, an empty scene would pass for a file of settings alone.
    if (saved.input.empty() && document.objects.empty()) kept.insert(0, "object = []\n");

    std::vector<api::SideFileToSave> sideFiles;
    const std::string text = "# A scene, for 'raypool render' or 'raypool view'.\n" +
                             api::linesOfSettings(path, saved, options.withDefaults) + kept +
                             api::textOf(document, path, sideFiles);
    api::requireToSave(text.size() <= limits::kConfigBytes, path,
                       fmt::format("the scene is past the limit of {} bytes for a scene file",
                                   limits::kConfigBytes));
    for (const api::SideFileToSave& file : sideFiles) {
        makeFolder(file.path.parent_path());
        if (std::error_code absent; !exists(file.path, absent) || readText(file.path) != file.bytes)
            api::writeText(file.path, file.bytes, /*replace=*/false);
    }
    api::writeText(path, text, options.replace);
}

void Scene::save(const std::filesystem::path& path) const {
    Job job;
    applySceneSettings(job, *this);
    saveScene(path, *this, job);
}

// Defaults are written too, so that the view outlasts any change to them.
void writeSavedView(const std::filesystem::path& path, const Job& job) {
    Job view = job;
    view.output.clear();
    api::writeText(path,
                   fmt::format("{}\n{}", api::kViewHeading, api::linesOfSettings(path, view, true)),
                   /*replace=*/false);
}

}  // namespace raypool
