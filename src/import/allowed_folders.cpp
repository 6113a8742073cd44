#include "import/allowed_folders.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/letters.hpp"

namespace raypool::importer {
namespace {

namespace fs = std::filesystem;

bool isWithin(const fs::path& path, const fs::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

fs::path realPathOf(const fs::path& path) {
    std::error_code nowhere;
    return fs::canonical(path.empty() ? "." : path, nowhere);
}

bool isNamedForTextures(const fs::path& name) {
    // Not "images", which on some desktops is the user's own photographs, beside their downloads.
    constexpr std::array kNames =
        std::to_array<std::string_view>({"textures", "texture", "tex", "maps", "sourceimages"});
    return std::ranges::count(kNames, lowerCase(name.string())) > 0;
}

AllowedFolders::AllowedFolders(const fs::path& scene, const Options& options)
    : own(realPathOf(scene.parent_path())), confined(options.confine) {
    for (const fs::path& folder : options.allowedFolders) {
        const fs::path real = realPathOf(folder);
        if (!folder.empty() && !real.empty()) added.push_back(real);
    }
}

bool AllowedFolders::isOwn(const fs::path& path) const {
    return isWithin(path, own);
}

bool AllowedFolders::isAdded(const fs::path& path) const {
    return std::ranges::any_of(added, [&](const fs::path& top) { return isWithin(path, top); });
}

bool AllowedFolders::holds(const fs::path& path) const {
    if (isOwn(path) || isAdded(path)) return true;
    const fs::path parent = own.parent_path();
    if (confined || !isWithin(path, parent)) return false;
    const fs::path below = path.lexically_relative(parent);
    return below.has_parent_path() && isNamedForTextures(*below.begin());
}

}  // namespace raypool::importer
