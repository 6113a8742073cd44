#include "image/headers.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "core/inputs.hpp"
#include "image/exr.hpp"
#include "image/exr_headers.hpp"
#include "image/memory_watch.hpp"
#include "image/pixels.hpp"
#include "image/tiff.hpp"

namespace raypool::image {
namespace {

// The signature and the start of the first chunk. Then come the width, height and bits a channel.
constexpr std::string_view kPngStart("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16);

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

// `bytesPerTexel` is as the decoder holds it.
void checkDecodedBytes(const Header& header, uint64_t bytesPerTexel) {
    if (bytesPerTexel * header.width * header.height <= INT_MAX) return;
    throw PastLimit(fmt::format("the image is {}x{}; the limit for its format is 2 GiB, decoded",
                                header.width, header.height));
}

// libspng would not say how large an image is that it finds too large.
Header readPngHeader(std::span<const uint8_t> bytes) {
    Header header =
        sizedHeader(Header::Format::Png, bigEndianAt(bytes, 16), bigEndianAt(bytes, 20));
    if (bytes[kPngStart.size() + 8] == 16) header.bytesPerChannel = 2;
    checkDecodedBytes(header, 4 * header.bytesPerChannel);
    return header;
}

Header readStbHeader(std::span<const uint8_t> bytes) {
    using enum Header::Format;
    const auto size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
    int width = 0;
    int height = 0;
    const MemoryWatch memory;
    // stb would take a PNG with a nonstandard start, and inflate it without bound.
    if (size == 0 || asText(bytes).starts_with("\x89PNG") ||
        stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) == 0) {
        memory.throwIfItRanOut();
        refuseUnknownImage(asText(bytes));
    }
    const bool hdr = stbi_is_hdr_from_memory(bytes.data(), size) != 0;
    // A top-down BMP's height is negative.
    Header header = sizedHeader(hdr ? Hdr : Other, width, std::abs(int64_t{height}));
    if (hdr || stbi_is_16_bit_from_memory(bytes.data(), size) != 0) header.bytesPerChannel = 2;
    header.isLinear = hdr;
    checkDecodedBytes(header, hdr ? 3 * sizeof(float) : 4 * header.bytesPerChannel);
    return header;
}

}  // namespace

Header readHeader(std::span<const uint8_t> bytes) {
    int width = 0;
    int height = 0;
    if (asText(bytes).starts_with("RIFF") &&
        WebPGetInfo(bytes.data(), bytes.size(), &width, &height) != 0) {
        return sizedHeader(Header::Format::Webp, width, height);
    }
    if (asText(bytes).starts_with(kPngStart) && bytes.size() > kPngStart.size() + 8) {
        return readPngHeader(bytes);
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

}  // namespace raypool::image
