#include "core/file_lock.hpp"

#include <system_error>
#include <utility>

#include "core/files.hpp"

namespace raypool {

FileLock::FileLock(std::filesystem::path path, Mode mode, platform::File file)
    : path_(std::move(path)), mode_(mode), file_(std::move(file)) {}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
    std::swap(path_, other.path_);
    std::swap(mode_, other.mode_);
    std::swap(file_, other.file_);
    return *this;
}

FileLock::~FileLock() {
    if (!file_ || mode_ != Mode::Exclusive || !platform::isFileAt(file_.get(), path_)) return;
    std::error_code harmless;
    if (file_size(path_, harmless) == 0) remove(path_, harmless);
}

std::optional<FileLock> FileLock::take(const std::filesystem::path& path, Mode mode,
                                       bool wait) try {
    while (true) {
        platform::File file = platform::openLockFile(path);
        if (!platform::lock(file.get(), mode, wait)) return std::nullopt;
        // The last holder may have removed the file since it was opened.
        if (platform::isFileAt(file.get(), path)) return FileLock(path, mode, std::move(file));
    }
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

std::optional<FileLock> FileLock::tryTake(const std::filesystem::path& path, Mode mode) {
    return take(path, mode, /*wait=*/false);
}

FileLock FileLock::waitFor(const std::filesystem::path& path, Mode mode) {
    return take(path, mode, /*wait=*/true).value();
}

}  // namespace raypool
