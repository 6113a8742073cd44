#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace raypool::platform {
namespace {

void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

}  // namespace

File openFile(const std::filesystem::path& path, const char* mode) {
    const std::string closedOnExec = std::string(mode) + 'e';
    File file(std::fopen(path.c_str(), closedOnExec.c_str()));
    require(file != nullptr);
    return file;
}

void syncToDisk(std::FILE* file) {
    require(::fsync(::fileno(file)) == 0);
}

void requireWriteAccess(const std::filesystem::path& path) {
    require(::access(path.c_str(), W_OK) == 0);
}

bool tryLock(std::FILE* file) {
    return ::flock(::fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void holdStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);  // takes the lowest number
    }
}

}  // namespace raypool::platform
