#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <string>
#include <system_error>

#include "platform/console.hpp"

namespace raypool::platform {
namespace {

void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

File adopt(int descriptor, const char* mode) {
    require(descriptor >= 0);
    File file(::fdopen(descriptor, mode));
    if (!file) {
        const int cause = errno;
        ::close(descriptor);
        throw std::system_error(cause, std::generic_category());
    }
    return file;
}

// A copy shares the original's position, so what both write stays in order.
File copyInheritedStream(const std::string& number) {
    int descriptor = -1;
    std::from_chars(number.data(), number.data() + number.size(), descriptor);
    // The files that this process opened itself close on exec, and are not the user's to name.
    if (::fcntl(descriptor, F_GETFD) != 0 || (::fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
        throw std::system_error(EBADF, std::generic_category());
    return adopt(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
}

}  // namespace

File openFile(const std::filesystem::path& path, const char* mode) {
    const std::string closedOnExec = std::string(mode) + 'e';
    File file(std::fopen(path.c_str(), closedOnExec.c_str()));
    require(file != nullptr);
    return file;
}

void closeDescriptor(int descriptor) {
    ::close(descriptor);
}

void syncToDisk(std::FILE* file) {
    require(::fsync(::fileno(file)) == 0);
}

void renameToNewName(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return;
    // Some file systems, such as NFS, cannot look and rename in one step.
    if (exists(symlink_status(to))) throw std::system_error(EEXIST, std::generic_category());
    std::filesystem::rename(from, to);
}

void requireWriteAccess(const std::filesystem::path& path) {
    require(::access(path.c_str(), W_OK) == 0);
}

File openNamedStream(const std::filesystem::path& path) {
    std::error_code missing;
    const std::filesystem::path folder = canonical(absolute(path).parent_path(), missing);
    if (folder.filename() != "fd" || !folder.string().starts_with("/proc/")) return nullptr;
    const bool isOurs = folder == std::filesystem::canonical("/proc/self/fd", missing);
    return isOurs ? copyInheritedStream(path.filename()) : openFile(path, "ab");
}

File openLockFile(const std::filesystem::path& path) {
    constexpr int kFlags = O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    constexpr mode_t kAsUmaskAllows = 0666;
    // NFS locks only a file that is open for writing. Elsewhere, another user's file will do.
    int descriptor = ::open(path.c_str(), O_RDWR | kFlags, kAsUmaskAllows);
    if (descriptor < 0 && errno == EACCES)
        descriptor = ::open(path.c_str(), O_RDONLY | kFlags, kAsUmaskAllows);
    return adopt(descriptor, "rb");
}

bool lock(std::FILE* file, LockMode mode, bool wait) {
    const int operation = (mode == LockMode::Shared ? LOCK_SH : LOCK_EX) | (wait ? 0 : LOCK_NB);
    while (::flock(::fileno(file), operation) != 0) {
        if (errno != EINTR) return errno != EWOULDBLOCK;
    }
    return true;
}

bool isFileAt(std::FILE* file, const std::filesystem::path& path) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(::fileno(file), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void holdStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);  // takes the lowest number
    }
}

}  // namespace raypool::platform
