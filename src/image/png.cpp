#include "image/png.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "image/stb_write.hpp"

namespace raypool::image {
namespace {

std::vector<uint8_t> encodeChannels(std::span<const uint8_t> values, uint32_t width,
                                    uint32_t height, int channels) {
    // The mean of two neighbours suits noise, and trying all five filters is slow.
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 3;
    int size = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> png(
        stbi_write_png_to_mem(values.data(), 0, static_cast<int>(width), static_cast<int>(height),
                              channels, &size),
        std::free);
    if (!png) throw std::bad_alloc();  // stb's only failure
    return {png.get(), png.get() + size};
}

void putBigEndian(uint32_t value, uint8_t* at) {
    for (int i = 0; i < 4; ++i) at[i] = static_cast<uint8_t>(value >> (24 - 8 * i));
}

}  // namespace

std::vector<uint8_t> encodePng(std::span<const uint8_t> rgba, uint32_t width, uint32_t height) {
    return encodeChannels(rgba, width, height, 4);
}

std::vector<uint8_t> encodeRgbPng(std::span<const uint8_t> rgb, uint32_t width, uint32_t height) {
    return encodeChannels(rgb, width, height, 3);
}

std::vector<uint8_t> encodeGreyPng(std::span<const uint8_t> values, uint32_t width,
                                   uint32_t height) {
    return encodeChannels(values, width, height, 1);
}

// stb writes only bytes. But PNG filters a 16-bit value just as it does two 8-bit channels, so
// only the header differs.
std::vector<uint8_t> encodeGreyPng(std::span<const uint16_t> values, uint32_t width,
                                   uint32_t height) {
    std::vector<uint8_t> pairs(2 * values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        pairs[2 * i] = static_cast<uint8_t>(values[i] >> 8);
        pairs[2 * i + 1] = static_cast<uint8_t>(values[i]);
    }
    std::vector<uint8_t> file = encodeChannels(pairs, width, height, 2);
    constexpr size_t kHeaderStart = 8;
    constexpr size_t kHeaderDataBytes = 13;
    constexpr size_t kBitDepthAt = 24;
    file.at(kBitDepthAt) = 16;
    file.at(kBitDepthAt + 1) = 0;  // the colour type: grey
    renewPngChecksum(file, kHeaderStart, kHeaderDataBytes);
    return file;
}

void insertPngText(std::vector<uint8_t>& file, std::string_view name, std::string_view text) {
    const std::string chunk = fmt::format("sizetEXt{}{}{}crc.", name, '\0', text);
    file.insert(file.begin() + kPngHeaderEnd, chunk.begin(), chunk.end());
    putBigEndian(static_cast<uint32_t>(chunk.size() - 12), &file[kPngHeaderEnd]);
    renewPngChecksum(file, kPngHeaderEnd, chunk.size() - 12);
}

void renewPngChecksum(std::span<uint8_t> file, size_t start, size_t dataBytes) {
    putBigEndian(libdeflate_crc32(0, &file[start + 4], 4 + dataBytes),
                 &file[start + 8 + dataBytes]);
}

}  // namespace raypool::image
