#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The files that a scene names: buffers, material libraries and textures.
namespace raypool::importer {

// A regular file, or why a name leads to none.
struct SideFile {
    std::filesystem::path path;
    std::filesystem::path realPath;  // the same for every name of the file
    std::string fault;

    bool found() const { return fault.empty(); }

    // These throw InvalidInput with the reason, or PastLimit; the caller adds the name.
    // `kind` is as in "a buffer". Safe to call from several threads.
    std::vector<uint8_t> read(uint64_t limit, std::string_view kind) const;
    std::vector<uint8_t> readStart(uint64_t limit, std::string_view kind) const;
};

// Every name in a scene becomes a path here and nowhere else, so nothing escapes confinement.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& scene, bool confined);

    const std::filesystem::path& sceneFolder() const { return sceneFolder_; }

    // Finds the file that `name` meant on its author's machine. Backslashes separate folders,
    // letter case and the encoding of accents may differ, and an absolute path that leads nowhere
    // is sought below `folder`. When confined, a path leads nowhere once a step of it is outside.
    SideFile find(const std::filesystem::path& folder, std::string_view name);

private:
    using Path = std::filesystem::path;

    SideFile follow(const Path& folder, std::span<const Path> steps);
    std::optional<Path> entryOf(const Path& realFolder, const Path& name);

    Path sceneFolder_;
    std::optional<Path> boundary_;                          // a real path
    std::map<Path, std::map<std::string, Path>> listings_;  // by real folder and folded name
};

}  // namespace raypool::importer
