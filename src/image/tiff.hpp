#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "image/decode.hpp"
#include "image/headers.hpp"

// These throw PastLimit, or InvalidInput with the reason; the caller adds the name.
namespace raypool::image {

bool isTiff(std::span<const uint8_t> bytes);

// Nothing if it is damaged. It often lies at the file's end.
std::optional<Header> readTiffHeader(std::span<const uint8_t> bytes);

// For a file whose header was read: the second if that is linear, and else the first.
Decoded decodeTiff(std::span<const uint8_t> bytes);
Image decodeFloatTiff(std::span<const uint8_t> bytes);

}  // namespace raypool::image
