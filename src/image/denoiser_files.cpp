#include "image/denoiser_files.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <span>

#include "core/files.hpp"
#include "platform/folders.hpp"
#include "platform/libraries.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

constexpr const char* kWeightsName = "oidn-weights.bin";
constexpr uint64_t kMostWeightsBytes = uint64_t{1} << 26;

// Empty unless the user has named a folder, which is then the only place.
std::filesystem::path namedOidnFolder() {
    const char* folder = std::getenv("RAYPOOL_OIDN_DIR");
    return folder != nullptr ? folder : "";
}

std::optional<std::filesystem::path> findIn(const std::vector<std::filesystem::path>& folders,
                                            const std::filesystem::path& name) {
    for (const std::filesystem::path& folder : folders) {
        std::error_code absent;
        if (folder.is_absolute() && exists(folder / name, absent)) return folder / name;
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> findBeside(const std::filesystem::path& name) {
    return findIn({platform::programFolder() / "oidn", platform::moduleFolder() / "oidn"}, name);
}

std::optional<std::filesystem::path> findWeights() {
    if (const auto named = namedOidnFolder(); !named.empty())
        return findIn({absolute(named)}, kWeightsName);
    const auto beside = findBeside(kWeightsName);
    return beside ? beside : findIn(platform::libraryFolders(), kWeightsName);
}

}  // namespace

std::filesystem::path oidnLibraryPath() {
    const std::filesystem::path name = platform::libraryFileName("OpenImageDenoise", 2);
    const std::filesystem::path named = namedOidnFolder();
    return named.empty() ? findBeside(name).value_or(name) : named / name;
}

// Each network is followed by its CRC-32 and its length, so the file is read from its end.
OidnWeights readOidnWeights(const std::filesystem::path& file) {
    const auto require = [&](bool holds) {
        if (holds) return;
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: the denoiser's weights are damaged; delete the file and run "
                                "tools/install-denoiser, or install raypool again",
                                file.string()));
    };
    std::error_code unknown;
    require(file_size(file, unknown) <= kMostWeightsBytes);
    const std::vector<uint8_t> bytes = readFile(file);
    std::span rest(bytes);
    const auto takeLast = [&](size_t count) {
        require(count <= rest.size());
        const auto taken = rest.last(count);
        rest = rest.first(rest.size() - count);
        return taken;
    };
    OidnWeights weights;
    for (std::vector<uint8_t>* network : {&weights.plain, &weights.guided}) {
        struct {
            uint32_t crc;
            uint32_t length;
        } trailer{};
        std::memcpy(&trailer, takeLast(sizeof(trailer)).data(), sizeof(trailer));
        const auto taken = takeLast(trailer.length);
        require(!taken.empty() && libdeflate_crc32(0, taken.data(), taken.size()) == trailer.crc);
        network->assign(taken.begin(), taken.end());
    }
    require(rest.empty());
    return weights;
}

const OidnWeights* installedOidnWeights() {
    static std::mutex mutex;
    static std::optional<OidnWeights> weights;
    const std::scoped_lock lock(mutex);
    if (weights) return &*weights;
    const std::optional<std::filesystem::path> file = findWeights();
    return file ? &weights.emplace(readOidnWeights(*file)) : nullptr;
}

}  // namespace raypool::image
