#include "import/side_files.hpp"

#include <algorithm>
#include <array>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "import/file_names.hpp"

namespace raypool::importer {
namespace {

namespace fs = std::filesystem;

using State = SideFile::State;

}  // namespace

std::vector<uint8_t> SideFile::readStart(uint64_t limit, std::string_view kind) const {
    if (state == State::Forbidden) throw PastLimit(fault);
    if (!found()) refuse("{}", fault);
    checkFileSize(realPath, limit, kind);
    std::vector<uint8_t> start = raypool::readStart(realPath);
    if (start.empty()) refuse("the file is empty");
    refusePlaceholder(asText(start));
    return start;
}

std::vector<uint8_t> SideFile::read(uint64_t limit, std::string_view kind) const {
    std::vector<uint8_t> start = readStart(limit, kind);
    return start.size() < kStartBytes ? std::move(start) : readFile(realPath);
}

void SideFile::reportUse(std::string_view name, Report& report) const {
    if (state != State::Moved && state != State::Renamed) return;
    report.corrections.add("files that were moved or renamed");
    report.warnings.add("there is no {}, so {} is used in its place", inQuotes(name),
                        inQuotes(path.string()));
}

SideFiles::SideFiles(const Path& scene, const Options& options)
    : scene_(scene), allowed_(scene, options) {}

// Of several entries that differ only in case, it keeps the first by name.
const SideFiles::Listing& SideFiles::listingOf(const Path& realFolder) {
    const auto [listing, isNew] = listings_.try_emplace(realFolder);
    if (!isNew) return listing->second;
    std::error_code unknown;
    for (const Path& entry : fs::directory_iterator(realFolder, unknown)) {
        Path& first = listing->second[folded(entry.filename())];
        if (first.empty() || entry.filename() < first) first = entry.filename();
    }
    return listing->second;
}

std::optional<fs::path> SideFiles::entryOf(const Path& realFolder, const Path& name) {
    std::error_code unknown;
    if (fs::exists(fs::symlink_status(realFolder / name, unknown))) return name;
    const Listing& names = listingOf(realFolder);
    const auto found = names.find(folded(name));
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

SideFile SideFiles::follow(const Path& folder, std::span<const Path> steps) {
    SideFile file{folder, realPathOf(folder), State::Stated, ""};
    bool strayed = false;
    for (const Path& step : steps) {
        const std::optional<Path> entry = entryOf(file.realPath, step);
        file.path /= entry.value_or(step);
        file.realPath = entry ? realPathOf(file.realPath / *entry) : Path();
        // A broken link strays too, so that confinement tells nothing of what exists outside.
        strayed = strayed || (entry && !allowed_.isOwn(file.realPath));
        if (file.realPath.empty()) break;
    }
    if (allowed_.confined && strayed && !allowed_.isAdded(file.realPath)) {
        return {.fault = "it is outside the scene's folder, to which loading is confined"};
    }
    if (file.realPath.empty() || steps.empty()) return {};
    // A pipe or a device would be read for ever.
    if (std::error_code unknown; !fs::is_regular_file(file.realPath, unknown)) {
        return {.state = State::Unreadable,
                .fault = "it is a folder, a pipe or a device, not a file"};
    }
    if (allowed_.holds(file.realPath)) return file;
    return {.state = State::Forbidden,
            .fault = fmt::format("{} is outside the folders that the scene may read; if you trust "
                                 "the scene, add ‹allow={}›",
                                 inQuotes(file.realPath.string()),
                                 inQuotes(file.realPath.parent_path().string()))};
}

SideFile SideFiles::followEnds(std::span<const Path> folders, std::span<const Path> steps) {
    constexpr size_t kDeepest = 16;
    for (size_t kept = std::min(steps.size(), kDeepest); kept > 0; --kept) {
        for (const Path& folder : folders) {
            if (SideFile file = follow(folder, steps.last(kept)); file.found()) return file;
        }
    }
    return {};
}

SideFile SideFiles::find(const Path& folder, std::string_view name) {
    if (isUrl(name)) {
        return {.state = lowerCase(name).starts_with("file:") ? State::Absent : State::Unreadable,
                .fault = "raypool reads only local files; download it and give a relative path"};
    }
    const std::vector<Path> steps = stepsOf(name);
    SideFile file = follow(folder, steps);
    if (file.found() || file.state == State::Forbidden || steps.empty()) return file;

    const bool hasDrive = name.find(':') == 1 && steps[0].native().size() == 2;
    if (steps[0].is_absolute() || hasDrive) {
        SideFile below = followEnds({&folder, 1}, std::span(steps).subspan(1));
        if (below.found()) return below;
    }
    if (file.absent() && !isUtf8(name)) {
        file.fault += "; the name is not UTF-8, so save the file that holds it as UTF-8";
    }
    return file;
}

// Not every folder below the scene's, where other models keep textures of the same names.
const std::vector<fs::path>& SideFiles::placesToSearch(const Path& folder) {
    const auto [entry, isNew] = places_.try_emplace(folder);
    std::vector<Path>& places = entry->second;
    if (!isNew) return places;
    places = {folder};
    if (folder != sceneFolder()) places.push_back(sceneFolder());
    const std::string stem = folded(scene_.stem());
    const std::array<std::string, 5> ownNames{stem, stem + ".fbm", stem + "_textures", "images",
                                              "materials"};
    for (const auto& [key, name] : listingOf(allowed_.own)) {
        if (isNamedForTextures(name) || std::ranges::count(ownNames, key) > 0) {
            places.push_back(sceneFolder() / name);
        }
    }
    if (!allowed_.confined) {
        for (const auto& [key, name] : listingOf(allowed_.own.parent_path())) {
            if (isNamedForTextures(name)) places.push_back(sceneFolder() / ".." / name);
        }
    }
    places.insert(places.end(), allowed_.added.begin(), allowed_.added.end());
    return places;
}

SideFile SideFiles::findMoved(const Path& folder, std::string_view name) {
    SideFile file = followEnds(placesToSearch(folder), stepsOf(name));
    if (file.found()) file.state = State::Moved;
    return file;
}

SideFile SideFiles::findMovedImage(const Path& folder, std::string_view name) {
    SideFile file = findMoved(folder, name);
    const std::vector<Path> steps = stepsOf(name);
    if (file.found() || steps.empty()) return file;
    // A picture that is named after the scene is more likely a render of it.
    const std::string stem = folded(scene_.stem());
    const std::array renders{stem + ".png", stem + ".exr"};
    for (const Path& place : placesToSearch(folder)) {
        const Listing& listing = listingOf(realPathOf(place));
        for (const std::string& other : respellingsOf(folded(steps.back()))) {
            const auto entry = listing.find(other);
            if (entry == listing.end()) continue;
            if (place == sceneFolder() && std::ranges::count(renders, other) > 0) continue;
            file = follow(place, {&entry->second, 1});
            if (!file.found()) continue;
            file.state = State::Renamed;
            return file;
        }
    }
    return {};
}

std::vector<fs::path> SideFiles::namesBesideScene(std::string_view extension) {
    std::vector<Path> names;
    for (const auto& [key, name] : listingOf(allowed_.own)) {
        if (key.ends_with(extension)) names.push_back(name);
    }
    return names;
}

}  // namespace raypool::importer
