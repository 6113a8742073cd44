#include "image/headers.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>
#include <new>

#include "core/inputs.hpp"
#include "image/exr.hpp"
#include "image/exr_headers.hpp"
#include "image/memory_watch.hpp"
#include "image/pixels.hpp"
#include "image/tiff.hpp"

namespace raypool::image {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
constexpr size_t kPngChunkFrame = 12;  // the length and the type before the data, a CRC after

uint32_t bigEndianAt(std::span<const uint8_t> bytes, size_t offset) {
    uint32_t value = 0;
    for (const uint8_t byte : bytes.subspan(offset, 4)) value = value << 8 | byte;
    return value;
}

[[noreturn]] void refuseUnknownImage(std::string_view content) {
    if (content.empty()) throw Error(ErrorCode::InvalidInput, "the image file is empty");
    refusePlaceholder(content);
    const std::string_view kind = kindOfFile(content);
    throw Error(ErrorCode::InvalidInput,
                kind.empty() ? "not an image in a supported format, or its header is damaged"
                             : fmt::format("this is {}: not an image that can be read here, or its "
                                           "header is damaged",
                                           kind));
}

Header sizedHeader(Header::Format format, int64_t width, int64_t height) {
    checkStoredSize(width, height);
    return {format, static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

Header readStbHeader(std::span<const uint8_t> bytes) {
    using enum Header::Format;
    // stb reports a PNG that is too large for it as one of an unknown format.
    const std::string_view text = asText(bytes);
    const bool png = text.starts_with(kPngSignature);
    if (png && text.size() >= 24 && text.substr(12).starts_with("IHDR")) {
        checkStoredSize(bigEndianAt(bytes, 16), bigEndianAt(bytes, 20));
    }
    const auto size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
    int width = 0;
    int height = 0;
    const MemoryWatch memory;
    if (size == 0 || stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) == 0) {
        memory.throwIfItRanOut();
        refuseUnknownImage(text);
    }
    const bool hdr = stbi_is_hdr_from_memory(bytes.data(), size) != 0;
    // A top-down BMP's height is negative.
    Header header = sizedHeader(png ? Png : (hdr ? Hdr : Other), width, std::abs(int64_t{height}));
    if (stbi_is_16_bit_from_memory(bytes.data(), size) != 0) header.bytesPerChannel = 2;

    const uint64_t decoded = hdr ? 3 * header.textureBytes() : header.textureBytes();
    if (decoded > INT_MAX) {
        throw PastLimit(
            fmt::format("the image is {}x{}; the limit for its format is 2 GiB, decoded",
                        header.width, header.height));
    }
    if (hdr) header = {Hdr, header.width, header.height, 2, true};
    return header;
}

std::vector<uint8_t> joinedPngData(std::span<const uint8_t> bytes) {
    std::vector<uint8_t> data;
    for (size_t at = kPngSignature.size(); at + kPngChunkFrame <= bytes.size();) {
        const size_t length = std::min<size_t>(bigEndianAt(bytes, at), bytes.size() - at - 8);
        const std::span<const uint8_t> chunk = bytes.subspan(at + 8, length);
        if (asText(bytes.subspan(at + 4, 4)) == "IDAT") {
            data.insert(data.end(), chunk.begin(), chunk.end());
        }
        at += kPngChunkFrame + length;
    }
    return data;
}

}  // namespace

Header readHeader(std::span<const uint8_t> bytes) {
    int width = 0;
    int height = 0;
    if (asText(bytes).starts_with("RIFF") &&
        WebPGetInfo(bytes.data(), bytes.size(), &width, &height) != 0) {
        return sizedHeader(Header::Format::Webp, width, height);
    }
    if (isExr(bytes)) return checkExrHeaders(bytes);
    if (!isTiff(bytes)) return readStbHeader(bytes);
    const std::optional<Header> tiff = readTiffHeader(bytes);
    if (!tiff) refuseUnknownImage(asText(bytes));
    return *tiff;
}

void checkTileSize(int64_t tileWidth, int64_t tileHeight, int64_t width, int64_t height,
                   int64_t overhang) {
    constexpr int64_t kUsualTile = 1024;
    if (tileWidth > std::max(width + overhang, kUsualTile) ||
        tileHeight > std::max(height + overhang, kUsualTile)) {
        throw PastLimit(fmt::format("its tiles of {}x{} are far larger than its {}x{} pixels",
                                    tileWidth, tileHeight, width, height));
    }
}

void checkPngExpansion(std::span<const uint8_t> bytes, const Header& header) {
    constexpr size_t kZlibHeader = 2;
    constexpr size_t kSlack = size_t{1} << 20;  // for each row's filter byte, and sloppy encoders
    constexpr size_t kBestRatio = 1032;         // of deflate
    const size_t room = header.textureBytes() + kSlack;
    const std::vector<uint8_t> data = joinedPngData(bytes);
    if (data.size() * kBestRatio <= room) return;

    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    const auto rows = std::make_unique_for_overwrite<uint8_t[]>(room);
    size_t used = 0;
    if (libdeflate_deflate_decompress(inflater.get(), &data[kZlibHeader], data.size() - kZlibHeader,
                                      rows.get(), room, &used) == LIBDEFLATE_INSUFFICIENT_SPACE) {
        throw PastLimit(fmt::format("the PNG's data expands far past its {}x{} pixels",
                                    header.width, header.height));
    }
}

}  // namespace raypool::image
