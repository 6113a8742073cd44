#include "jobs/checkpoint.hpp"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "core/inputs.hpp"
#include "raypool/error.hpp"

namespace raypool::jobs {
namespace {

constexpr std::string_view kCheckpointMagic = "raypool checkpoint ";
// It changes with the film's layout too.
constexpr std::string_view kCheckpointVersion = "2\n";
constexpr std::string_view kFirstCheckpointVersion = "1\n";
constexpr const char* kReleaseEntry = "release";
constexpr size_t kDigestBytes = 16;

// Every name of a checkpoint leads to one lock, whose own name is never too long.
std::filesystem::path lockFileOf(const std::filesystem::path& checkpoint) {
    const std::filesystem::path file = destinationOf(checkpoint);
    return file.parent_path() / fmt::format(".raypool-{}.lock", digestOf(file.filename().string()));
}

std::string digestAtEndOf(const std::filesystem::path& path) {
    std::string digest(kDigestBytes, '\0');
    std::ifstream file(path, std::ios::binary);
    file.seekg(-std::ssize(digest), std::ios::end).read(digest.data(), std::ssize(digest));
    return digest;
}

}  // namespace

CheckpointFile::CheckpointFile(std::filesystem::path path)
    : path_(std::move(path)),
      lock_(FileLock::tryTake(lockFileOf(path_), FileLock::Mode::Exclusive)) {
    if (lock_) return;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("{}: another render is using this checkpoint; wait for it, or name "
                            "another file",
                            path_.string()));
}

void CheckpointFile::refuse(const std::string& fault) const {
    throw Error(ErrorCode::InvalidInput,
                fmt::format("{}: {}; it is left as it is, so remove it or name another file to "
                            "start afresh",
                            path_.string(), fault));
}

std::optional<StoredFilm> CheckpointFile::read() {
    if (std::error_code unknown; !exists(path_, unknown) && !unknown) return std::nullopt;
    if (!asText(readStart(path_)).starts_with(kCheckpointMagic)) refuse("this is not a checkpoint");
    const std::vector<uint8_t> bytes = readFile(path_);
    std::string_view rest = asText(bytes).substr(0, bytes.size() - kDigestBytes);
    digest_ = digestOf(rest);
    const auto takeThrough = [&](std::string_view end) {
        const size_t at = rest.find(end);
        if (at == std::string_view::npos) refuse("the checkpoint is damaged or cut short");
        return std::exchange(rest, rest.substr(at + end.size())).substr(0, at + 1);
    };

    const std::string_view version = takeThrough("\n").substr(kCheckpointMagic.size());
    if (version != kCheckpointVersion && version != kFirstCheckpointVersion)
        refuse("the checkpoint is from another version of raypool, probably a newer one");
    if (!asText(bytes).ends_with(digest_)) refuse("the checkpoint is damaged or cut short");
    Label label{.settings = parseDescription(takeThrough("\n\n")),
                .release = std::string(kFirstRelease)};
    if (version == kCheckpointVersion) {
        label.look = parseDescription(takeThrough("\n\n"));
        label.release = label.look[kReleaseEntry];
        label.look.erase(kReleaseEntry);
    }
    const auto film = std::as_bytes(std::span(rest));
    return StoredFilm{std::move(label), {film.begin(), film.end()}};
}

void CheckpointFile::write(const Label& label, std::span<const std::byte> film) {
    // Some file systems have no locks, and not every program takes them.
    if (wouldReplaceData(path_) && digestAtEndOf(path_) != digest_) {
        throw Error(
            ErrorCode::CannotWrite,
            fmt::format("cannot write '{}': another program has changed it", path_.string()));
    }
    std::string file =
        fmt::format("{}{}{}\n{}={}\n{}\n", kCheckpointMagic, kCheckpointVersion,
                    toText(label.settings), kReleaseEntry, label.release, toText(label.look));
    file.reserve(file.size() + film.size() + kDigestBytes);
    file.append(reinterpret_cast<const char*>(film.data()), film.size());
    const std::string digest = digestOf(file);
    writeFileAtomically(path_, file += digest);
    digest_ = digest;
}

}  // namespace raypool::jobs
