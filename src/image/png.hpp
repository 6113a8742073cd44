#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace raypool::image {

// `rgba` is four bytes a pixel, rows from the top.
std::vector<uint8_t> encodePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height);

// The same with three bytes a pixel.
std::vector<uint8_t> encodeRgbPng(std::span<const uint8_t> rgb, uint32_t width, uint32_t height);

// One value a pixel, stored as it is.
std::vector<uint8_t> encodeGreyPng(std::span<const uint8_t> values, uint32_t width,
                                   uint32_t height);
std::vector<uint8_t> encodeGreyPng(std::span<const uint16_t> values, uint32_t width,
                                   uint32_t height);

constexpr size_t kPngHeaderEnd = 33;  // the signature and IHDR, which must come first

// Puts a tEXt chunk straight after the header.
void insertPngText(std::vector<uint8_t>& file, std::string_view name, std::string_view text);

// Renews the checksum of the chunk that begins at `start`.
void renewPngChecksum(std::span<uint8_t> file, size_t start, size_t dataBytes);

}  // namespace raypool::image
