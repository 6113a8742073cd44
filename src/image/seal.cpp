#include "image/seal.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "image/decode.hpp"
#include "image/exr.hpp"
#include "image/png.hpp"

namespace raypool::image {
namespace {

// A seal's text is "(NOTE) DIGEST". The digest is of the file with zeros in its own place.
constexpr std::string_view kSealName = "raypoolSeal";
constexpr std::string_view kBlankDigest = "0000000000000000";
constexpr size_t kPngHeaderEnd = 33;  // the signature and IHDR, which must come first

struct SealPlace {
    size_t note = 0;
    size_t digest = 0;
};

bool hasPngSignature(std::span<const uint8_t> bytes) {
    return asText(bytes).starts_with("\x89PNG");
}

std::optional<SealPlace> findSeal(std::string_view file) {
    const size_t name = file.find(std::string(kSealName) + '\0');
    // In an EXR, the type and the length come between; a seal is too short for a length of '('.
    const size_t open = file.find('(', name);
    const size_t close = file.find(") ", open);
    constexpr size_t kPngCrcBytes = 4;
    if (close == std::string_view::npos ||
        close + 2 + kBlankDigest.size() + kPngCrcBytes > file.size()) {
        return std::nullopt;
    }
    return SealPlace{open + 1, close + 2};
}

void putBigEndian(uint32_t value, uint8_t* at) {
    for (int i = 0; i < 4; ++i) at[i] = static_cast<uint8_t>(value >> (24 - 8 * i));
}

// Puts a digest in its place. In a PNG the chunk's checksum follows, and changes with it.
void putDigest(std::vector<uint8_t>& file, size_t at, std::string_view digest) {
    std::ranges::copy(digest, &file[at]);
    const size_t type = kPngHeaderEnd + 4;
    const size_t end = at + digest.size();
    if (hasPngSignature(file) && end > type)
        putBigEndian(libdeflate_crc32(0, &file[type], end - type), &file[end]);
}

void insertPngText(std::vector<uint8_t>& file, std::string_view text) {
    std::string chunk = fmt::format("sizetEXt{}{}{}crc.", kSealName, '\0', text);
    file.insert(file.begin() + kPngHeaderEnd, chunk.begin(), chunk.end());
    putBigEndian(static_cast<uint32_t>(chunk.size() - 12), &file[kPngHeaderEnd]);
}

}  // namespace

std::vector<uint8_t> encodeSealed(OutputFormat format, Image& image, const DisplaySettings& display,
                                  std::string_view note) {
    const std::string text = fmt::format("({}) {}", note, kBlankDigest);
    image.attributes[std::string(kSealName)] = text;
    std::vector<uint8_t> file = encodeImage(format, image, display);
    if (format == OutputFormat::Png) insertPngText(file, text);
    const size_t at = findSeal(asText(file)).value().digest;
    putDigest(file, at, kBlankDigest);
    putDigest(file, at, digestOf(asText(file)));
    return file;
}

std::optional<std::string> readSeal(const std::filesystem::path& path) try {
    const std::vector<uint8_t> start = readStart(path);
    const bool isPicture = isExr(start) || hasPngSignature(start);
    if (!isPicture || asText(start).find("raypool") == std::string_view::npos) return std::nullopt;
    std::vector<uint8_t> file = readFile(path);
    const std::optional<SealPlace> place = findSeal(asText(file));
    if (!place) return std::nullopt;
    const std::string digest(asText(file).substr(place->digest, kBlankDigest.size()));
    putDigest(file, place->digest, kBlankDigest);
    if (digestOf(asText(file)) != digest) return std::nullopt;
    return std::string(asText(file).substr(place->note, place->digest - 2 - place->note));
} catch (const Error&) {
    return std::nullopt;
}

std::optional<Image> readOwnExr(const std::filesystem::path& path) try {
    if (!isExr(readStart(path))) return std::nullopt;
    Image image = readImage(path);
    if (image.attributes.contains(std::string(kSealName)) || encodeExr(image) != readFile(path))
        return std::nullopt;
    return image;
} catch (const Error&) {
    return std::nullopt;
}

std::optional<std::vector<uint8_t>> readOwnPng(const std::filesystem::path& path) try {
    if (!hasPngSignature(readStart(path))) return std::nullopt;
    checkFileSize(path, limits::kImageFileBytes, "an image file");
    const std::vector<uint8_t> file = readFile(path);
    Decoded png = decodeTexture(file);
    if (png.bytesPerChannel != 1 || encodePng(png.rgba, png.width, png.height) != file)
        return std::nullopt;
    return std::move(png.rgba);
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace raypool::image
