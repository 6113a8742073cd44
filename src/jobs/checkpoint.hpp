#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/file_lock.hpp"
#include "jobs/label.hpp"

// A render's film in a file: a line with the format's version, the settings, the release and the
// look, the film, and a digest of all those. An empty line ends each block of text. Format 1 is
// release 0.1's, and lacks the second block.
namespace raypool::jobs {

struct StoredFilm {
    Label label;
    std::vector<std::byte> film;
};

// The sole use of a checkpoint, which need not exist yet.
class CheckpointFile {
public:
    // Throws CannotWrite if another process has it.
    explicit CheckpointFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }

    // Nothing if there is no file. Throws InvalidInput if it is damaged or of a later format.
    std::optional<StoredFilm> read();

    // Throws CannotWrite, also if the file is not the one that was last read or written.
    void write(const Label& label, std::span<const std::byte> film);

    // Throws InvalidInput, saying how to start afresh.
    [[noreturn]] void refuse(const std::string& fault) const;

private:
    std::filesystem::path path_;
    std::optional<FileLock> lock_;
    std::string digest_;  // with which the file ends
};

}  // namespace raypool::jobs
