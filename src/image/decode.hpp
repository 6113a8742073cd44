#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raypool/image.hpp"

namespace raypool::image {

// A texture's values exactly as stored, widened to RGBA. Rows run from the top.
struct Decoded {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bytesPerChannel = 1;  // 1, or 2 in the host's byte order
    uint32_t storedChannels = 4;   // in the file: 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA
    std::vector<uint8_t> rgba;
};

// Decodes a PNG, JPEG, WebP, TGA or BMP, known by its content. Safe to call from several threads.
// Throws PastLimit, or InvalidInput with the reason; the caller adds the name.
Decoded decodeTexture(std::span<const uint8_t> bytes);

// Decodes a Radiance HDR file, or else any texture as sRGB.
// Throws as decodeTexture does.
Image decodeLinear(std::span<const uint8_t> bytes);

}  // namespace raypool::image
