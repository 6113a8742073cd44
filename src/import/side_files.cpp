#include "import/side_files.hpp"

#include <algorithm>
#include <string>

#include "core/files.hpp"
#include "core/letters.hpp"
#include "import/format.hpp"
#include "import/messages.hpp"
#include "import/text.hpp"

namespace raypool::importer {
namespace {

namespace fs = std::filesystem;

// Of several entries that differ only in case, the exact one, else the first by name.
std::optional<fs::path> entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;

    const std::string wanted = lowerCase(name.string());
    std::optional<fs::path> found;
    for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        if (lowerCase(entry.filename().string()) != wanted) continue;
        if (!found || entry < *found) found = entry;
    }
    return found;
}

std::optional<fs::path> fileInAnyCase(fs::path folder, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        const std::optional<fs::path> entry = entryInAnyCase(folder, step);
        if (!entry) return std::nullopt;
        folder = *entry;
    }
    // A pipe or a device would be read for ever.
    std::error_code error;
    return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

}  // namespace

std::optional<fs::path> findSideFile(const fs::path& folder, std::string_view name) {
    constexpr size_t kLongestPath = 4096;
    if (name.size() > kLongestPath) return std::nullopt;

    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const fs::path path(slashed);
    const std::vector<fs::path> steps(path.begin(), path.end());
    if (auto found = fileInAnyCase(folder, steps)) return found;

    const bool hasDrive = slashed.find(":/") == 1;
    if (!path.is_absolute() && !hasDrive) return std::nullopt;
    for (size_t skipped = 1; skipped < steps.size(); ++skipped) {
        if (auto found = fileInAnyCase(folder, std::span(steps).subspan(skipped))) return found;
    }
    return std::nullopt;
}

std::vector<uint8_t> readSideFile(const fs::path& folder, std::string_view name) {
    const std::optional<fs::path> path = findSideFile(folder, name);
    if (!path) refuse("there is no such file");
    std::vector<uint8_t> bytes = readFile(*path);
    refusePlaceholder(asText(bytes));
    return bytes;
}

}  // namespace raypool::importer
