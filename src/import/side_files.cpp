#include "import/side_files.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/messages.hpp"

namespace raypool::importer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAbsent = "there is no such file";
constexpr const char* kOutside = "it is outside the scene's folder, to which loading is confined";

// The name as Windows and macOS compare it. Nothing, if it is not UTF-8.
std::optional<std::string> caseless(std::string_view name) {
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                     &mapped, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    if (size < 0) return std::nullopt;
    return std::string(mapped, mapped + size);
}

std::string folded(const fs::path& name) {
    return caseless(name.string()).value_or(lowerCase(name.string()));
}

// Empty if it leads nowhere.
fs::path realPathOf(const fs::path& path) {
    std::error_code nowhere;
    return fs::canonical(path.empty() ? "." : path, nowhere);
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::vector<uint8_t> SideFile::readStart(uint64_t limit, std::string_view kind) const {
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

SideFiles::SideFiles(const fs::path& scene, bool confined) : sceneFolder_(scene.parent_path()) {
    if (confined) boundary_ = realPathOf(sceneFolder_);
}

// Of several entries that differ only in case, the exact one, else the first by name.
std::optional<fs::path> SideFiles::entryOf(const fs::path& realFolder, const fs::path& name) {
    std::error_code unknown;
    if (fs::exists(fs::symlink_status(realFolder / name, unknown))) return name;

    const auto [listing, isNew] = listings_.try_emplace(realFolder);
    std::map<std::string, fs::path>& names = listing->second;
    if (isNew) {
        for (const fs::path& entry : fs::directory_iterator(realFolder, unknown)) {
            fs::path& first = names[folded(entry.filename())];
            if (first.empty() || entry.filename() < first) first = entry.filename();
        }
    }
    const auto found = names.find(folded(name));
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

SideFile SideFiles::follow(const fs::path& folder, std::span<const fs::path> steps) {
    SideFile file{folder, realPathOf(folder)};
    for (const fs::path& step : steps) {
        const std::optional<fs::path> entry = entryOf(file.realPath, step);
        if (!entry) return {.fault = kAbsent};
        file.path /= *entry;
        file.realPath = realPathOf(file.realPath / *entry);
        // A broken link gets this answer too, which so tells nothing of what exists outside.
        if (boundary_ && !isWithin(file.realPath, *boundary_)) return {.fault = kOutside};
        if (file.realPath.empty()) return {.fault = kAbsent};
    }
    // A pipe or a device would be read for ever.
    std::error_code unknown;
    if (fs::is_regular_file(file.realPath, unknown)) return file;
    return {.fault = "it is a folder, a pipe or a device, not a file"};
}

SideFile SideFiles::find(const fs::path& folder, std::string_view name) {
    if (name.size() > limits::kNameBytes || name.find('\0') != std::string_view::npos) {
        return {.fault = kAbsent};
    }
    if (const size_t scheme = name.find("://"); scheme != std::string_view::npos && scheme > 1) {
        return {.fault = "raypool reads only local files; download it and give a relative path"};
    }
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const fs::path path(slashed);
    std::vector<fs::path> steps(path.begin(), path.end());
    std::erase(steps, ".");
    SideFile file = follow(folder, steps);

    const bool hasDrive = slashed.find(":/") == 1;
    if (!file.found() && (path.is_absolute() || hasDrive)) {
        constexpr size_t kDeepest = 16;
        for (size_t kept = std::min(steps.size() - 1, kDeepest); kept > 0; --kept) {
            if (SideFile below = follow(folder, std::span(steps).last(kept)); below.found()) {
                return below;
            }
        }
    }
    if (file.fault == kAbsent && !caseless(name)) {
        file.fault += "; the name is not UTF-8, so save the file that holds it as UTF-8";
    }
    return file;
}

}  // namespace raypool::importer
