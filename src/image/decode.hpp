#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "image/headers.hpp"
#include "raypool/image.hpp"

namespace raypool::image {

// A texture's values as stored, widened to RGBA with straight alpha. Rows run from the top.
struct Decoded {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t bytesPerChannel = 1;  // 1, or 2 in the host's byte order
    std::vector<uint8_t> rgba;
    Header::Format format = Header::Format::Other;

    // A file of floats holds linear values, which `rgba` cuts off at 1. If it has brighter ones,
    // `overPeak` has the whole image again, divided by `peak` and encoded as sRGB.
    bool isLinear = false;
    float peak = 1;
    std::vector<uint8_t> overPeak;
};

// Decodes a PNG, JPEG, WebP, TGA, BMP, TIFF, EXR or Radiance HDR, known by its content. Safe to
// call from several threads. Throws PastLimit, or InvalidInput with the reason; the caller adds the
// name.
Decoded decodeTexture(std::span<const uint8_t> bytes);

// Decodes any of those, and takes all but floats for sRGB.
// Throws as decodeTexture does.
Image decodeLinear(std::span<const uint8_t> bytes);

}  // namespace raypool::image
