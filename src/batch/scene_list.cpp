#include "batch/scene_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "batch/layout.hpp"
#include "core/files.hpp"

namespace raypool::batch {
namespace {

namespace fs = std::filesystem;

std::string_view trimmed(std::string_view line) {
    constexpr std::string_view kBlanks = " \t";
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    const bool quoted = line.size() > 2 && line.front() == '"' && line.back() == '"';
    return quoted ? line.substr(1, line.size() - 2) : line;
}

bool leadsOut(const fs::path& relative) {
    return relative.empty() || *relative.begin() == "..";
}

// As written, so that a link to a shared store keeps its name; else with links in folders followed.
fs::path pathBelow(const fs::path& root, const fs::path& file) {
    const auto normal = [](const fs::path& path) { return absolute(path).lexically_normal(); };
    fs::path below = normal(file).lexically_relative(normal(root));
    std::error_code unknown;
    if (leadsOut(below))
        below = relative(normal(file).parent_path(), normal(root), unknown) / file.filename();
    if (unknown || leadsOut(below)) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("{} is not below --root {}", file.string(), root.string()));
    }
    return below.lexically_normal();
}

SceneEntry entryOf(const fs::path& file, const fs::path& root) {
    const fs::path stem = file.stem();
    if (stem.empty() || stem == "." || stem == "..") {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("'{}' does not name a scene file", file.string()));
    }
    const fs::path folder = root.empty() ? stem : pathBelow(root, file).parent_path() / stem;
    if (isBookkeeping(*folder.begin())) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("{}: the batch itself needs the name '{}'", file.string(),
                                folder.begin()->string()));
    }
    return {file, folder};
}

}  // namespace

std::vector<fs::path> readSceneList(const fs::path& path) {
    std::string text = readText(path);
    if (text.find('\0') != std::string::npos) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: expected UTF-8 text with one path a line, not UTF-16 or "
                                "binary data",
                                path.string()));
    }
    std::ranges::replace(text, '\r', '\n');
    std::vector<fs::path> files;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::string_view name = trimmed(line);
        if (!name.empty() && !name.starts_with('#')) files.emplace_back(name);
    }
    return files;
}

std::vector<SceneEntry> assignFolders(const std::vector<fs::path>& files, const fs::path& root) {
    std::vector<SceneEntry> scenes;
    scenes.reserve(files.size());
    for (const fs::path& file : files) scenes.push_back(entryOf(file, root));
    const auto folderOf = [](const SceneEntry& scene) -> const std::string& {
        return scene.folder.native();
    };
    std::ranges::stable_sort(scenes, {}, folderOf);
    const auto twin = std::ranges::adjacent_find(scenes, {}, folderOf);
    if (twin != scenes.end()) {
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("{} and {} would share the folder '{}'{}", twin[0].file.string(),
                                twin[1].file.string(), twin->folder.string(),
                                root.empty() ? "; --root DIR keeps their paths below DIR" : ""));
    }
    return scenes;
}

}  // namespace raypool::batch
