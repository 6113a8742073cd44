#include "core/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <random>
#include <system_error>

#include "platform/files.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace {

namespace fs = std::filesystem;

using platform::File;
using platform::openFile;

void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

[[noreturn]] void throwSystemError(std::errc reason) {
    throw std::system_error(std::make_error_code(reason));
}

void writeAll(std::FILE* file, std::span<const uint8_t> bytes) {
    require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size());
    require(std::fflush(file) == 0);
}

// A hidden file beside `target`, which removes itself unless it has taken the target's place.
class TemporaryFile {
public:
    explicit TemporaryFile(fs::path target)
        : target_(std::move(target)),
          path_(target_.parent_path() / fmt::format(".raypool-{:08x}", std::random_device{}())),
          file_(openFile(path_, "wbx")) {}
    ~TemporaryFile() {
        std::error_code published;
        fs::remove(path_, published);
    }

    void publishAsNew(std::span<const uint8_t> bytes) {
        fill(bytes);
        platform::renameToNewName(path_, target_);
    }

    void publish(std::span<const uint8_t> bytes) {
        // Some file systems have no permissions, and that is no reason to lose a picture.
        std::error_code none;
        const fs::perms earlier = fs::status(target_, none).permissions();
        if (!none) fs::permissions(path_, earlier & fs::perms::all, none);
        fill(bytes);
        fs::rename(path_, target_);
    }

private:
    void fill(std::span<const uint8_t> bytes) {
        writeAll(file_.get(), bytes);
        platform::syncToDisk(file_.get());
    }

    fs::path target_;
    fs::path path_;
    File file_;
};

// Where the bytes for a path go.
struct Destination {
    fs::path path;          // with symbolic links followed, even to a file that is not there yet
    bool isStream = false;  // a pipe or a device, which a rename would destroy
    File stream;            // if it is open already, as /dev/stdout is
};

Destination findDestination(fs::path path) {
    const fs::file_status status = fs::status(path);  // throws on a loop of links
    if (path.empty()) throwSystemError(std::errc::no_such_file_or_directory);
    if (fs::is_directory(status) || !path.has_filename()) {
        throwSystemError(std::errc::is_a_directory);
    }
    if (fs::is_block_file(status)) throwSystemError(std::errc::operation_not_permitted);  // a disk
    const fs::path given = path;
    while (true) {
        if (File stream = platform::openNamedStream(path)) return {path, true, std::move(stream)};
        if (!fs::is_symlink(path)) break;
        path = path.parent_path() / fs::read_symlink(path);
    }
    if (fs::exists(status)) platform::requireWriteAccess(given);
    return {path, fs::is_other(status)};
}

// That is no fault of the file, and a scene would go on without a texture that had one.
void throwIfOutOfMemory(const std::system_error& cause) {
    if (cause.code() == std::errc::not_enough_memory) throw std::bad_alloc();
}

}  // namespace

void throwCannotWrite(const fs::path& path, const std::system_error& cause) {
    throwIfOutOfMemory(cause);
    const bool noFolder = cause.code() == std::errc::no_such_file_or_directory && !path.empty();
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{}': {}", path.string(),
                            noFolder ? "its folder does not exist" : cause.code().message()));
}

std::vector<uint8_t> readFile(const fs::path& path) try {
    // Opening a pipe can block, and reading a device may never end.
    if (fs::is_other(path)) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: is a pipe or a device, not a file", path.string()));
    }
    std::vector<uint8_t> bytes(fs::file_size(path));
    const File file = openFile(path, "rb");
    if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    require(std::ferror(file.get()) == 0);
    return bytes;
} catch (const std::system_error& cause) {
    throwIfOutOfMemory(cause);
    throw Error(ErrorCode::InvalidInput,
                fmt::format("{}: {}", path.string(), cause.code().message()));
}

std::string readText(const fs::path& path) {
    const std::vector<uint8_t> bytes = readFile(path);
    return {bytes.begin(), bytes.end()};
}

void checkWritable(const fs::path& path) try {
    const Destination destination = findDestination(path);
    if (!destination.isStream) const TemporaryFile trial(destination.path);
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

bool isStream(const fs::path& path) try {
    return findDestination(path).isStream;
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

bool wouldReplaceData(const fs::path& path) try {
    return !isStream(path) && fs::exists(path) && fs::file_size(path) > 0;
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

fs::path destinationOf(const fs::path& path) try {
    return findDestination(path).path;
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

void writeFileAtomically(const fs::path& path, std::span<const uint8_t> bytes) try {
    const Destination destination = findDestination(path);
    if (destination.stream) {
        writeAll(destination.stream.get(), bytes);
    } else if (destination.isStream) {
        writeAll(openFile(destination.path, "wb").get(), bytes);
    } else {
        TemporaryFile(destination.path).publish(bytes);
    }
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

void writeFileAtomically(const fs::path& path, std::string_view text) {
    writeFileAtomically(path, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

void writeNewFile(const fs::path& path, std::span<const uint8_t> bytes) try {
    TemporaryFile(path).publishAsNew(bytes);
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

void makeFolder(const fs::path& path) try {
    fs::create_directories(path);
} catch (const std::system_error& cause) {
    throwCannotWrite(path, cause);
}

}  // namespace raypool
