#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/allowed_folders.hpp"
#include "import/messages.hpp"

// The files that a scene names: buffers, material libraries and textures.
namespace raypool::importer {

// A regular file, or why a name leads to none that may be read.
struct SideFile {
    enum class State { Stated, Moved, Renamed, Absent, Unreadable, Forbidden };

    std::filesystem::path path;
    std::filesystem::path realPath;  // the same for every name of the file
    State state = State::Absent;
    std::string fault = "there is no such file";

    bool found() const { return state <= State::Renamed; }
    bool absent() const { return state == State::Absent; }

    // These throw InvalidInput with the reason; the caller adds the name. For a file that is too
    // large or is forbidden, it is a PastLimit. `kind` is as in "a buffer". Safe to call from
    // several threads.
    std::vector<uint8_t> read(uint64_t limit, std::string_view kind) const;
    std::vector<uint8_t> readStart(uint64_t limit, std::string_view kind) const;

    // Tells of a file that is used for `name` though it is not where that leads.
    void reportUse(std::string_view name, Report& report) const;
};

// Every name in a scene becomes a path here and nowhere else, so none escapes the allowed folders.
class SideFiles {
public:
    using Path = std::filesystem::path;

    SideFiles(const Path& scene, const Options& options);

    const Path& scene() const { return scene_; }
    Path sceneFolder() const { return scene_.parent_path(); }

    // Finds the file that `name` meant on its author's machine. Backslashes separate folders,
    // letter case and the encoding of accents may differ, and an absolute path that leads nowhere
    // is sought below `folder`.
    SideFile find(const Path& folder, std::string_view name);

    // For a name that leads nowhere: seeks ever shorter ends of it in `folder`, beside the scene
    // and in the folders of textures. It never gives a forbidden file.
    SideFile findMoved(const Path& folder, std::string_view name);

    // The same, and then an image whose name has another extension, or underscores for spaces.
    SideFile findMovedImage(const Path& folder, std::string_view name);

    // The names in the scene's folder that have this extension, such as ".mtl".
    std::vector<Path> namesBesideScene(std::string_view extension);

private:
    using Listing = std::map<std::string, Path>;  // by folded name

    const Listing& listingOf(const Path& realFolder);
    std::optional<Path> entryOf(const Path& realFolder, const Path& name);
    SideFile follow(const Path& folder, std::span<const Path> steps);
    SideFile followEnds(std::span<const Path> folders, std::span<const Path> steps);
    const std::vector<Path>& placesToSearch(const Path& folder);

    Path scene_;
    AllowedFolders allowed_;
    std::map<Path, Listing> listings_;          // by real folder
    std::map<Path, std::vector<Path>> places_;  // by the folder of the file that holds the name
};

}  // namespace raypool::importer
