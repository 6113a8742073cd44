#pragma once

#include <cstdint>
#include <span>

// What an image file says of itself, checked before any memory is given to its pixels.
// These throw PastLimit, or InvalidInput with the reason; the caller adds the name.
namespace raypool::image {

struct Header {
    enum class Format { Png, Webp, Hdr, Tiff, Exr, Other };
    Format format = Format::Other;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bytesPerChannel = 1;  // as a texture
    bool isLinear = false;         // it holds floats

    uint64_t textureBytes() const { return uint64_t{4} * width * height * bytesPerChannel; }
};

// The start of the file will do, if it holds the whole header.
Header readHeader(std::span<const uint8_t> bytes);

// Decoders give a whole tile its memory, however little of it the image covers.
void checkTileSize(int64_t tileWidth, int64_t tileHeight, int64_t width, int64_t height,
                   int64_t overhang = 0);

}  // namespace raypool::image
