#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

// What the standard library cannot do with files. Failures throw std::system_error.
namespace raypool::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// As std::fopen, but no child process inherits it.
File openFile(const std::filesystem::path& path, const char* mode);

// Returns once all that was flushed to `file` would survive a power cut.
void syncToDisk(std::FILE* file);

// As a rename, but throws if `to` exists.
void renameToNewName(const std::filesystem::path& from, const std::filesystem::path& to);

// Throws unless this user may write the existing file at `path`.
void requireWriteAccess(const std::filesystem::path& path);

// If `path` names a process's open stream, as /dev/stdout and /dev/fd/3 do, that stream, ready to
// be added to. Else null. Replacing or reopening the file behind it would lose what it holds.
File openNamedStream(const std::filesystem::path& path);

// For one that a driver has handed out. It never throws.
void closeDescriptor(int descriptor);

enum class LockMode { Exclusive, Shared };

// Makes the file if it is missing, and follows no link.
File openLockFile(const std::filesystem::path& path);

// Holds until `file` is closed or the process dies. False if another is in the way and `wait` is
// not set. Some clusters' file systems have no locks, and there every caller gets true.
bool lock(std::FILE* file, LockMode mode, bool wait);
inline bool tryLock(std::FILE* file) {
    return lock(file, LockMode::Exclusive, /*wait=*/false);
}

// Whether `path` still names the open file.
bool isFileAt(std::FILE* file, const std::filesystem::path& path);

}  // namespace raypool::platform
