#include "batch/checkpoint.hpp"

#include <fmt/core.h>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "raypool/error.hpp"

namespace raypool::batch {
namespace {

constexpr std::string_view kCheckpointMagic = "raypool checkpoint ";
// It changes with the film's layout too, and with any change to what a sample is.
constexpr std::string_view kCheckpointVersion = "1\n";
constexpr size_t kDigestBytes = 16;

}  // namespace

void writeCheckpoint(const std::filesystem::path& path, const Description& description,
                     std::span<const std::byte> film) {
    std::string file =
        fmt::format("{}{}{}\n", kCheckpointMagic, kCheckpointVersion, toText(description));
    file.reserve(file.size() + film.size() + kDigestBytes);
    file.append(reinterpret_cast<const char*>(film.data()), film.size());
    file += digestOf(file);
    writeFileAtomically(path, file);
}

std::optional<std::vector<std::byte>> readCheckpoint(const std::filesystem::path& path,
                                                     const Description& description) {
    if (std::error_code unknown; !exists(path, unknown) && !unknown) return std::nullopt;
    const auto require = [&](bool holds, const std::string& fault) {
        if (holds) return;
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: {}; it is left as it is, so remove it or name another file to "
                                "start afresh",
                                path.string(), fault));
    };
    const std::vector<uint8_t> bytes = readFile(path);
    const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    require(file.starts_with(kCheckpointMagic), "this is not a checkpoint");
    const std::string_view body = file.substr(0, file.size() - kDigestBytes);
    const size_t gap = body.find("\n\n");
    require(gap != std::string_view::npos && file.ends_with(digestOf(body)),
            "the checkpoint is damaged or cut short");
    require(body.substr(kCheckpointMagic.size()).starts_with(kCheckpointVersion),
            "the checkpoint is from another version of raypool");

    const size_t start = kCheckpointMagic.size() + kCheckpointVersion.size();
    const auto change =
        findChange(parseDescription(body.substr(start, gap + 1 - start)), description);
    require(!change, "the checkpoint is of another picture: " + change.value_or(""));
    const auto film = std::as_bytes(std::span(body.substr(gap + 2)));
    return std::vector(film.begin(), film.end());
}

}  // namespace raypool::batch
