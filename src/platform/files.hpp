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

// Throws unless this user may write the existing file at `path`.
void requireWriteAccess(const std::filesystem::path& path);

// Keeps other callers out until `file` is closed or the process dies. False if another has it.
// Some clusters' file systems have no locks, and there every caller gets true.
bool tryLock(std::FILE* file);

// If the program was started with a standard stream closed, keeps a file that it opens from taking
// that stream's place. Writes to the stream still fail.
void holdStandardStreams();

}  // namespace raypool::platform
