#include "jobs/batch/scene_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "core/limits.hpp"
#include "jobs/batch/layout.hpp"

namespace raypool::jobs {
namespace {

namespace fs = std::filesystem;

std::string_view trimmed(std::string_view line) {
    constexpr std::string_view kBlanks = " \t";
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
    return line.substr(0, line.find_last_not_of(kBlanks) + 1);
}

bool endsLikeAName(std::string_view text) {
    const std::string end = lowerCase(text.substr(text.size() - std::min<size_t>(text.size(), 5)));
    const auto isItsEnd = [&](std::string_view extension) { return end.ends_with(extension); };
    return end.ends_with('"') || end == ".toml" || std::ranges::any_of(kModelExtensions, isItsEnd);
}

// A # begins a comment only after a whole name, since "Chair #2.glb" is one.
std::string_view nameOnLine(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with('#')) return {};
    for (size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        const std::string_view before = trimmed(line.substr(0, at));
        if (before.size() < at && endsLikeAName(before)) line = before;
    }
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
                    fmt::format("{} is not below ‹root› {}", file.string(), root.string()));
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
    std::string text = readUsersText(path, limits::kListBytes, "a list");
    const auto require = [&](bool holds, std::string_view fault, uint32_t limit) {
        if (!holds) throw PastLimit(fmt::format("{}: {} {}", path.string(), fault, limit));
    };
    require(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) <=
                limits::kListLines,
            "the limit on a list's lines is", limits::kListLines);
    std::ranges::replace(text, '\r', '\n');
    std::vector<fs::path> files;
    std::istringstream lines(std::move(text));
    lines.exceptions(std::ios::badbit);  // or running out of memory would look like the end
    for (std::string line; std::getline(lines, line);) {
        require(line.size() <= limits::kNameBytes, "the limit on a line's bytes is",
                limits::kNameBytes);
        const std::string_view name = nameOnLine(line);
        if (!name.empty()) files.push_back(pathAsMeant({}, name));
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
                                root.empty() ? "; ‹root› keeps their paths below a folder" : ""));
    }
    return scenes;
}

}  // namespace raypool::jobs
