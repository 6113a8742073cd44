#include "image/seal.hpp"

#include <fmt/core.h>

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

// Puts a digest in its place. In a PNG the chunk's checksum follows, and changes with it.
void putDigest(std::vector<uint8_t>& file, size_t at, std::string_view digest) {
    std::ranges::copy(digest, &file[at]);
    const size_t data = kPngHeaderEnd + 8;
    const size_t end = at + digest.size();
    if (hasPngSignature(file) && end > data) renewPngChecksum(file, kPngHeaderEnd, end - data);
}

// An even number of bytes, with room behind the digest as a PNG's checksum gives.
std::string paddedSeal(std::string_view text) {
    std::string seal = fmt::format("{}{}{}    ", kSealName, '\0', text);
    seal.resize(seal.size() + seal.size() % 2, ' ');
    return seal;
}

// It follows the JFIF segment, which must come first.
void insertJpegComment(std::vector<uint8_t>& file, const std::string& text) {
    const size_t afterJfif = 4 + (file[4] << 8 | file[5]);
    const std::string segment =
        std::string{'\xFF', '\xFE', 0, static_cast<char>(text.size() + 2)} + text;
    file.insert(file.begin() + static_cast<ptrdiff_t>(afterJfif), segment.begin(), segment.end());
}

void appendWebpChunk(std::vector<uint8_t>& file, const std::string& text) {
    const std::string chunk =
        std::string{'s', 'e', 'a', 'l', static_cast<char>(text.size()), 0, 0, 0} + text;
    file.insert(file.end(), chunk.begin(), chunk.end());
    for (size_t i = 0; i < 4; ++i) file[4 + i] = static_cast<uint8_t>((file.size() - 8) >> 8 * i);
}

std::string draftOfSeal(std::string_view note) {
    return fmt::format("({}) {}", note, kBlankDigest);
}

std::vector<uint8_t> withDigest(std::vector<uint8_t> file) {
    const size_t at = findSeal(asText(file)).value().digest;
    putDigest(file, at, kBlankDigest);
    putDigest(file, at, digestOf(asText(file)));
    return file;
}

}  // namespace

std::vector<uint8_t> encodeSealed(OutputFormat format, Image& image, const DisplaySettings& display,
                                  std::string_view note) {
    const std::string text = draftOfSeal(note);
    image.attributes[std::string(kSealName)] = text;
    std::vector<uint8_t> file = encodeImage(format, image, display);
    if (format == OutputFormat::Png) insertPngText(file, kSealName, text);
    if (format == OutputFormat::Jpeg) insertJpegComment(file, paddedSeal(text));
    if (format == OutputFormat::Webp) appendWebpChunk(file, paddedSeal(text));
    return withDigest(std::move(file));
}

std::vector<uint8_t> sealedPng(std::vector<uint8_t> file, std::string_view note) {
    insertPngText(file, kSealName, draftOfSeal(note));
    return withDigest(std::move(file));
}

std::optional<std::string> readSeal(const std::filesystem::path& path) try {
    const std::vector<uint8_t> start = readStart(path);
    const bool isPicture =
        isExr(start) || hasPngSignature(start) || asText(start).starts_with("\xFF\xD8");
    const bool isMarked = isPicture && asText(start).find("raypool") != std::string_view::npos;
    const bool isWebp = asText(start).starts_with("RIFF");
    if (!isMarked && !isWebp) return std::nullopt;
    if (isWebp) checkFileSize(path, limits::kImageFileBytes, "an image file");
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
