#pragma once

#include <filesystem>
#include <optional>

#include "platform/files.hpp"

namespace raypool {

// A lock between processes, held until the object is destroyed or its process dies. It lives in an
// empty file of its own, since a file that is replaced by renaming would leave its lock behind.
// On a file system without locks, every caller gets it.
class FileLock {
public:
    // Any number may share a lock, while nobody has it exclusively.
    using Mode = platform::LockMode;

    // Both make the file if it is missing, and throw CannotWrite if they cannot.
    // Nothing if another holder is in the way.
    static std::optional<FileLock> tryTake(const std::filesystem::path& path, Mode mode);
    static FileLock waitFor(const std::filesystem::path& path, Mode mode);

    FileLock(FileLock&&) = default;
    FileLock& operator=(FileLock&& other) noexcept;
    ~FileLock();  // an exclusive holder removes the file

private:
    FileLock(std::filesystem::path path, Mode mode, platform::File file);
    static std::optional<FileLock> take(const std::filesystem::path& path, Mode mode, bool wait);

    std::filesystem::path path_;
    Mode mode_;
    platform::File file_;
};

}  // namespace raypool
