#pragma once

#include <cstdint>
#include <span>
#include <vector>

// `rgba` is four bytes a pixel, rows from the top, and `quality` runs from 1 to 100.
namespace raypool::image {

// It ignores alpha. Above a quality of 90, colour has the full resolution.
std::vector<uint8_t> encodeJpeg(std::span<const uint8_t> rgba, uint32_t width, uint32_t height,
                                uint32_t quality);

// The format cannot hold a longer side.
constexpr uint32_t kWebpSide = 16383;

// Alpha is always exact, and at a quality of 100 so is every colour that can be seen. Throws
// CannotWrite for a picture that is too large.
std::vector<uint8_t> encodeWebp(std::span<const uint8_t> rgba, uint32_t width, uint32_t height,
                                uint32_t quality);

}  // namespace raypool::image
